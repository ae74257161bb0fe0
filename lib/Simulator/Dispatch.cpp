//===-- Dispatch.cpp - From an opcode to its semantics --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-tblgen lists each instruction with the name of its function in
/// Semantics/. The function's type says how it is run:
///
/// - void(Executor &) is called once for the warp.
/// - void(CollectiveOp &) is called when the lanes in its mask have arrived.
/// - Any other is a function of one lane's sources, and is inlined into a loop
///   over a slice of lanes, which the host's compiler vectorizes.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Semantics/Float.h"
#include "Semantics/Integer.h"
#include "Semantics/Memory.h"
#include "Semantics/Warp.h"

using namespace llvm;
using namespace mygpu::sim;

namespace mygpu::sim::semantics {
namespace {

/// One source of a function of lanes, as values of type T.
template <typename T> class SourceLanes {
public:
  MYGPU_INLINE SourceLanes(const Executor &X, const Operand &Source)
      : Varies(Source.Kind == Operand::PerThread ? ~0U : 0),
        Clear(Source.Clear), Flip(Source.Flip) {
    for (unsigned Word = 0; Word != NumWords<T>; ++Word) {
      if (Varies) {
        Rows[Word] = X.warp().Rows[Source.Index + Word];
      } else {
        Scratch[Word].fill(X.readScalar(Source, Word));
        Rows[Word] = Scratch[Word].data();
      }
    }
  }

  MYGPU_INLINE T get(Slice Part, unsigned Lane) const {
    size_t Index = size_t(Part.First & Varies) + Lane;
    U32 Top = Rows.back()[Index];
    if constexpr (!std::is_integral_v<T>)
      Top = (Top & ~Clear) ^ Flip;
    if constexpr (sizeof(T) == 8)
      return bit_cast<T>(U64(Top) << 32 | Rows.front()[Index]);
    else if constexpr (sizeof(T) == 4)
      return bit_cast<T>(Top);
    else
      return T::fromBits(Top);
  }

private:
  std::array<SliceWords, NumWords<T>> Scratch;
  std::array<const U32 *, NumWords<T>> Rows;
  /// Zero if one slice serves for all.
  unsigned Varies;
  U32 Clear;
  U32 Flip;
};

template <> class SourceLanes<bool> {
public:
  MYGPU_INLINE SourceLanes(const Executor &X, const Operand &Source)
      : Lanes(X.readPredicate(Source)) {}

  MYGPU_INLINE bool get(Slice Part, unsigned Lane) const {
    return U32(Lanes >> Part.First) & SliceBits[Lane];
  }

private:
  LaneMask Lanes;
};

template <> class SourceLanes<Precondition> : SourceLanes<bool> {
public:
  using SourceLanes<bool>::SourceLanes;

  MYGPU_INLINE Precondition get(Slice Part, unsigned Lane) const {
    return {SourceLanes<bool>::get(Part, Lane)};
  }
};

/// Collects a slice of results, so that none is written before every source has
/// been read.
template <typename T> class ResultLanes {
public:
  MYGPU_INLINE ResultLanes(const Executor &X, const Operand *Result) {
    if (Result->Kind == Operand::PerThread)
      for (unsigned Word = 0; Word != NumWords<T>; ++Word)
        Rows[Word] = X.warp().Rows[Result->Index + Word];
  }

  MYGPU_INLINE void set(unsigned Lane, T Value) {
    if constexpr (std::is_floating_point_v<T>)
      Value = canonical(Value);
    if constexpr (sizeof(T) == 8) {
      Values[0][Lane] = Lo_32(bit_cast<U64>(Value));
      Values[1][Lane] = Hi_32(bit_cast<U64>(Value));
    } else if constexpr (sizeof(T) == 4) {
      Values[0][Lane] = bit_cast<U32>(Value);
    } else {
      Values[0][Lane] = Value.bits();
    }
  }

  MYGPU_INLINE void write(const Executor &X, const Operand *Result,
                          Slice Part) const {
    for (unsigned Word = 0; Word != NumWords<T>; ++Word) {
      if (LLVM_LIKELY(Rows[0]))
        blendSlice(Rows[Word] + Part.First, Values[Word].data(), Part.Lanes);
      else if (Result->Kind == Operand::Uniform)
        X.warp().Uniforms[Result->Index + Word] = Values[Word][0];
    }
  }

private:
  std::array<SliceWords, NumWords<T>> Values;
  /// Null unless the result is per thread.
  std::array<U32 *, NumWords<T>> Rows = {};
};

template <> class ResultLanes<bool> {
public:
  MYGPU_INLINE ResultLanes(const Executor &, const Operand *) {}

  MYGPU_INLINE void set(unsigned Lane, bool Value) { Flags[Lane] = Value; }

  MYGPU_INLINE void write(const Executor &X, const Operand *Result,
                          Slice Part) const {
    X.writePredicate(*Result, Part.inWarp(lanesDifferentFrom(Flags.data(), 0)),
                     Part.inWarp(Part.Lanes));
  }

private:
  SliceWords Flags;
};

template <> class ResultLanes<WithCarry> {
public:
  MYGPU_INLINE ResultLanes(const Executor &X, const Operand *Results)
      : Values(X, Results), Carries(X, Results + 1) {}

  MYGPU_INLINE void set(unsigned Lane, WithCarry Both) {
    Values.set(Lane, Both.Value);
    Carries.set(Lane, Both.Carry);
  }

  MYGPU_INLINE void write(const Executor &X, const Operand *Results,
                          Slice Part) const {
    Values.write(X, Results, Part);
    Carries.write(X, Results + 1, Part);
  }

private:
  ResultLanes<U32> Values;
  ResultLanes<bool> Carries;
};

} // namespace

template <auto Function, typename T, typename...>
static LaneMask compareAlone(const Executor &X) {
  const SourceLanes<T> A(X, X.instruction().Sources[0]),
      B(X, X.instruction().Sources[1]);
  LaneMask Lanes = 0;
  for (Slice Part : SlicesOf(X.active()))
    for (unsigned Lane = 0; Lane != SliceLanes; ++Lane)
      if (Function(A.get(Part, Lane), B.get(Part, Lane), {true}))
        Lanes |= Part.inWarp(1U << Lane);
  return Lanes;
}

namespace {

/// Runs \p Function, for an instruction with \p NumSources sources.
template <auto Function, unsigned NumSources, typename = decltype(Function)>
struct Runner;

template <auto Function, unsigned NumSources, typename Result, typename... Ts>
struct Runner<Function, NumSources, Result (*)(Ts...)> {
  static_assert(
      sizeof...(Ts) == NumSources,
      "a semantic function needs one parameter for each source of its record");

  MYGPU_INLINE static void execute(Executor &X) {
    readSources(X, std::index_sequence_for<Ts...>());
  }

  template <size_t... Indices>
  MYGPU_INLINE static void readSources(Executor &X,
                                       std::index_sequence<Indices...>) {
    apply(X, SourceLanes<Ts>(X, X.instruction().Sources[Indices])...);
  }

  /// A slice's inactive lanes are computed too: none traps, and a mask is
  /// slower.
  MYGPU_INLINE static void apply(Executor &X,
                                 const SourceLanes<Ts> &...Sources) {
    const Operand *Operands = X.instruction().Results.data();
    ResultLanes<Result> Results(X, Operands);
    for (Slice Part : SlicesOf(X.active())) {
      for (unsigned Lane = 0; Lane != SliceLanes; ++Lane)
        Results.set(Lane, Function(Sources.get(Part, Lane)...));
      Results.write(X, Operands, Part);
    }
  }

  static InstrSemantics get() {
    InstrSemantics Own = {Vectorized<execute>::get(), nullptr,
                          /*IsFunctionOfLane=*/true};
    if constexpr (is_one_of<Precondition, Ts...>::value)
      Own.CompareAlone = compareAlone<Function, Ts...>;
    return Own;
  }
};

template <auto Function, unsigned NumSources>
struct Runner<Function, NumSources, void (*)(Executor &)> {
  static InstrSemantics get() { return {Function}; }
};

template <auto Function, unsigned NumSources>
struct Runner<Function, NumSources, void (*)(CollectiveOp &)> {
  static void arrive(Executor &X) {
    X.waitForMeeting(X.instruction().Sources[NumSources - 1]);
  }

  static InstrSemantics get() { return {arrive, Function}; }
};

} // namespace

static InstrSemantics lookup(unsigned Opcode) {
  switch (Opcode) {
#define SEMANTICS(Name, NumSources, ...)                                       \
  case MyGPU::Name:                                                            \
    return Runner<&semantics::__VA_ARGS__, NumSources>::get();
#include "MyGPUGenSemantics.inc"
  default:
    return {};
  }
}

} // namespace mygpu::sim::semantics

InstrSemantics mygpu::sim::getSemantics(unsigned Opcode) {
  return semantics::lookup(Opcode);
}
