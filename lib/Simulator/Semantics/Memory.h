//===-- Memory.h - What loads, stores and atomics do --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_MEMORY_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_MEMORY_H

#include "../Executor.h"
#include "Suffixes.h"
#include <atomic>

namespace mygpu::sim::semantics {

static_assert(llvm::endianness::native == llvm::endianness::little,
              "device memory is kept in the host's byte order");

using Space = Executor::Space;

struct Volatile;
struct Atomic;
struct Block;
struct Device;
struct System;

/// The suffixes of a load or a store: a type, and perhaps one of the first
/// three of those before it.
template <typename... Suffixes> struct Form;
template <typename T> struct Form<T> {
  using Type = T;
  static constexpr Strength Asked = Strength::Plain;
};
template <typename Word, typename T> struct Form<Word, T> {
  using Type = T;
  static constexpr Strength Asked =
      std::is_same_v<Word, Volatile> ? Strength::Volatile
      : std::is_same_v<Word, Block>  ? Strength::BlockAtomic
                                     : Strength::Atomic;
};

/// How many registers a T takes.
template <typename T> constexpr unsigned NumWords = (sizeof(T) + 3) / 4;

/// Calls \p Visit with each of \p Lanes, in order.
template <typename Fn> void forEachLane(LaneMask Lanes, Fn Visit) {
  for (Slice Part : SlicesOf(Lanes)) {
    if (Part.Lanes == WholeSlice)
      for (size_t Lane = 0; Lane != SliceLanes; ++Lane)
        Visit(Part.First + Lane);
    else
      for (size_t Lane : LanesOf(Part.Lanes))
        Visit(Part.First + Lane);
  }
}

template <typename T> void load(Executor &X, Space In, Strength Asked) {
  const auto *At = X.locate(In, MemoryAccess::Load, sizeof(T), Asked);
  const Operand &Result = X.instruction().Results[0];
  if (!At || Result.Kind != Operand::PerThread)
    return;
  std::array<U32 *, NumWords<T>> Rows;
  for (unsigned Word = 0; Word != NumWords<T>; ++Word)
    Rows[Word] = X.warp().Rows[Result.Index + Word];
  forEachLane(X.active(), [&](size_t Lane) {
    std::array<std::conditional_t<(sizeof(T) < 4), T, U32>, NumWords<T>> Words;
    std::memcpy(Words.data(), (*At)[Lane], sizeof(T));
    for (unsigned Word = 0; Word != NumWords<T>; ++Word)
      Rows[Word][Lane] = +Words[Word]; // Extends a narrow T by its own sign.
  });
}

/// The data sources of a store or an atomic, which follow the address.
template <typename T> class Data {
public:
  Data(const Executor &X, unsigned Index) {
    static constexpr LaneWords Zeros = {};
    const Operand &Source =
        X.instruction().Sources[Instruction::NumAddressParts + Index];
    for (unsigned Word = 0; Word != NumWords<T>; ++Word)
      Rows[Word] = Source.Kind == Operand::PerThread
                       ? X.warp().Rows[Source.Index + Word]
                       : Zeros.data();
  }

  T operator[](size_t Lane) const {
    std::array<U32, NumWords<T>> Words;
    for (unsigned Word = 0; Word != NumWords<T>; ++Word)
      Words[Word] = Rows[Word][Lane];
    T Value;
    std::memcpy(&Value, Words.data(), sizeof(T));
    return Value;
  }

private:
  std::array<const U32 *, NumWords<T>> Rows;
};

template <typename T> void store(Executor &X, Space In, Strength Asked) {
  const auto *At = X.locate(In, MemoryAccess::Store, sizeof(T), Asked);
  if (!At)
    return;
  Data<T> Values(X, 0);
  forEachLane(X.active(), [&](size_t Lane) {
    T Value = Values[Lane];
    std::memcpy((*At)[Lane], &Value, sizeof(T));
  });
}

template <typename... Suffixes> void loadFrom(Executor &X, Space In) {
  load<typename Form<Suffixes...>::Type>(X, In, Form<Suffixes...>::Asked);
}
template <typename... Suffixes> void storeTo(Executor &X, Space In) {
  store<typename Form<Suffixes...>::Type>(X, In, Form<Suffixes...>::Asked);
}

template <typename... S> void ld(Executor &X) {
  loadFrom<S...>(X, Space::Generic);
}
template <typename... S> void ldg(Executor &X) {
  loadFrom<S...>(X, Space::Global);
}
template <typename... S> void lds(Executor &X) {
  loadFrom<S...>(X, Space::Shared);
}
template <typename... S> void ldp(Executor &X) {
  loadFrom<S...>(X, Space::Private);
}
template <typename... S> void ldc(Executor &X) {
  loadFrom<S...>(X, Space::Constant);
}
template <typename... S> void st(Executor &X) {
  storeTo<S...>(X, Space::Generic);
}
template <typename... S> void stg(Executor &X) {
  storeTo<S...>(X, Space::Global);
}
template <typename... S> void sts(Executor &X) {
  storeTo<S...>(X, Space::Shared);
}
template <typename... S> void stp(Executor &X) {
  storeTo<S...>(X, Space::Private);
}

// An atomic operation gives the new value from the old one and the sources.

struct Add {
  template <typename T> static T apply(T Old, T B, T) {
    if constexpr (std::is_floating_point_v<T>)
      return canonical(Old + B);
    else
      return Old + B;
  }
};
struct Min {
  template <typename T> static T apply(T Old, T B, T) {
    return std::min(Old, B);
  }
};
struct Max {
  template <typename T> static T apply(T Old, T B, T) {
    return std::max(Old, B);
  }
};
struct And {
  template <typename T> static T apply(T Old, T B, T) { return Old & B; }
};
struct Or {
  template <typename T> static T apply(T Old, T B, T) { return Old | B; }
};
struct Xor {
  template <typename T> static T apply(T Old, T B, T) { return Old ^ B; }
};
struct Exch {
  template <typename T> static T apply(T, T B, T) { return B; }
};
struct Inc {
  template <typename T> static T apply(T Old, T B, T) {
    return Old >= B ? 0 : Old + 1;
  }
};
struct Dec {
  template <typename T> static T apply(T Old, T B, T) {
    return Old == 0 || Old > B ? B : Old - 1;
  }
};
struct Cas {
  template <typename T> static T apply(T Old, T B, T C) {
    return Old == B ? C : Old;
  }
};

template <typename T>
void readModifyWrite(Executor &X, Space In, Strength Asked,
                     T (*Apply)(T, T, T)) {
  const auto *At = X.locate(In, MemoryAccess::Atomic, sizeof(T), Asked);
  if (!At)
    return;
  Data<T> B(X, 0);
  Data<T> C(X, 1);
  std::array<LaneWords, NumWords<T>> Olds = {};
  for (unsigned Lane : LanesOf(X.active())) {
    T *Place = reinterpret_cast<T *>((*At)[Lane]);
    T Old;
    std::memcpy(&Old, Place, sizeof(T));
    T New = Apply(Old, B[Lane], C[Lane]);
    // The host, or another device, may have atomics of its own on global
    // memory.
    if (hasLane(X.lastStep().Access.Global, Lane))
      while (!__atomic_compare_exchange(Place, &Old, &New, /*weak=*/true,
                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        New = Apply(Old, B[Lane], C[Lane]);
    else
      std::memcpy(Place, &New, sizeof(T));
    auto Words = llvm::bit_cast<std::array<U32, NumWords<T>>>(Old);
    for (unsigned Word = 0; Word != NumWords<T>; ++Word)
      Olds[Word][Lane] = Words[Word];
  }
  for (unsigned Word = 0; Word != NumWords<T>; ++Word)
    X.write(X.instruction().Results[0], Word, Olds[Word], X.active());
}

template <typename Op, typename T> void atom(Executor &X) {
  readModifyWrite<T>(X, Space::Generic, Strength::Atomic, Op::apply);
}
template <typename Scope, typename Op, typename T> void atom(Executor &X) {
  readModifyWrite<T>(X, Space::Generic, Form<Scope, T>::Asked, Op::apply);
}
template <typename Op, typename T> void atomg(Executor &X) {
  readModifyWrite<T>(X, Space::Global, Strength::Atomic, Op::apply);
}
template <typename Scope, typename Op, typename T> void atomg(Executor &X) {
  readModifyWrite<T>(X, Space::Global, Form<Scope, T>::Asked, Op::apply);
}
template <typename Op, typename T> void atoms(Executor &X) {
  readModifyWrite<T>(X, Space::Shared, Strength::Atomic, Op::apply);
}

/// Memory is sequentially consistent within the device, so a fence only takes
/// time. The host may be watching mapped memory.
template <typename Scope> void fence(Executor &X) {
  if constexpr (std::is_same_v<Scope, System>)
    std::atomic_thread_fence(std::memory_order_seq_cst);
  X.fence();
}

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_MEMORY_H
