//===-- Warp.h - What warp-level instructions do ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A function that takes a CollectiveOp runs once the lanes in its mask, which
/// is the instruction's last source, have all arrived. With a mask stack, it
/// runs at once, for those of them that are running.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_WARP_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_WARP_H

#include "Control.h"
#include <numeric>

namespace mygpu::sim::semantics {

inline void s2r(Executor &X) {
  using namespace llvm::MyGPU;
  const Warp &W = X.warp();
  auto Name = static_cast<SpecialRegister>(X.instruction().Sources[0].Value);
  LaneWords Values = {};
  switch (Name) {
  case ThreadIdX:
  case ThreadIdY:
  case ThreadIdZ:
    Values = X.launch().ThreadIds[W.Index][Name - ThreadIdX];
    break;
  case BlockIdX:
  case BlockIdY:
  case BlockIdZ:
    Values.fill(W.Parent->Index[Name - BlockIdX]);
    break;
  case LaneId:
    std::iota(Values.begin(), Values.end(), 0);
    break;
  case WarpId:
    Values.fill(W.Index);
    break;
  case SMId:
    Values.fill(W.Parent->SM);
    break;
  }
  X.write(X.instruction().Results[0], 0, Values, X.active());
}

inline void clock(Executor &X) { X.writeResult(X.now()); }
inline void clockB64(Executor &X) { clock(X); }
inline void activemask(Executor &X) { X.writeResult(X.lastStep().Running); }
inline void r2ur(Executor &X) {
  LaneWords Scratch;
  X.writeResult(X.read(firstSource(X), 0, Scratch)[firstLane(X.active())]);
}

inline void warpsync(CollectiveOp &) {}

struct All;
struct Any;
struct Ballot;

template <typename Mode> void vote(CollectiveOp &Op) {
  LaneMask Ayes = Op.gatherPredicate(0);
  if constexpr (std::is_same_v<Mode, All>) {
    Op.scatterPredicate(Ayes == Op.lanes());
  } else if constexpr (std::is_same_v<Mode, Any>) {
    Op.scatterPredicate(Ayes != 0);
  } else {
    PerLane<LaneMask> Result;
    Result.fill(Ayes);
    Op.scatterMasks(Result);
  }
}

template <typename T> void match(CollectiveOp &Op) {
  PerLane<LaneMask> Result;
  Result.fill(Op.lanes());
  for (unsigned Word = 0; Word != sizeof(T) / 4; ++Word)
    forEachDistinct(Op.gather(0, Word).data(), Op.lanes(),
                    [&](U32, LaneMask Same) {
                      for (unsigned Lane : LanesOf(Same))
                        Result[Lane] &= Same;
                    });
  Op.scatterMasks(Result);
}

// A shuffle's mode gives the lane to read, if that is in range.

struct Idx {
  static int source(int Self, int N, int Segment) {
    return (Self & Segment) + (N & ~Segment);
  }
};
struct Up {
  static int source(int Self, int N, int) { return Self - N; }
};
struct Down {
  static int source(int Self, int N, int) { return Self + N; }
};
struct Bfly {
  static int source(int Self, int N, int) { return Self ^ N; }
};

template <typename Mode> void shfl(CollectiveOp &Op) {
  LaneWords Controls = Op.gather(1);
  PerLane<uint8_t> From;
  const int NumLanes = Op.warpSize();
  for (int Self = 0; Self != NumLanes; ++Self) {
    auto Field = [&](unsigned Shift) -> int {
      return (Controls[Self] >> Shift) & (NumLanes - 1);
    };
    int Segment = Field(16);
    int Bound = Idx::source(Self, Field(8), Segment);
    int Source = Mode::source(Self, Field(0), Segment);
    bool IsWithin =
        std::is_same_v<Mode, Up> ? Source >= Bound : Source <= Bound;
    From[Self] = IsWithin ? Source : Self;
  }
  Op.permute(From);
}

/// Four lanes share a row of A or of the result, or a column of B. Each holds
/// two neighbouring elements in a word, or in a pair of words for f32.
struct M16n8k16 {
  static constexpr unsigned NumLanes = 32;
  static constexpr unsigned Rows = 16;
  static constexpr unsigned Columns = 8;
  static constexpr unsigned Depth = 16;

  /// The rows of A, or the columns of B, which has half as many words.
  template <typename T, unsigned NumLines>
  static auto unpack(const CollectiveOp &Op, unsigned Source) {
    constexpr unsigned LinesPerWord = NumLanes / 4;
    constexpr unsigned WordsPerHalf = NumLines / LinesPerWord;
    std::array<std::array<F64, Depth>, NumLines> Lines;
    for (unsigned Word = 0; Word != 2 * WordsPerHalf; ++Word) {
      LaneWords Pairs = Op.gather(Source, Word);
      for (unsigned Lane = 0; Lane != NumLanes; ++Lane) {
        auto &Line = Lines[Word % WordsPerHalf * LinesPerWord + Lane / 4];
        unsigned K = Word / WordsPerHalf * (Depth / 2) + Lane % 4 * 2;
        Line[K] = F64(T::fromBits(Pairs[Lane]));
        Line[K + 1] = F64(T::fromBits(Pairs[Lane] >> 16));
      }
    }
    return Lines;
  }
};

/// The exact products are added to c in f64, in order of k, and then rounded.
template <typename Shape, typename T> void mma(CollectiveOp &Op) {
  auto A = Shape::template unpack<T, Shape::Rows>(Op, 0);
  auto B = Shape::template unpack<T, Shape::Columns>(Op, 1);
  for (unsigned Word = 0; Word != 4; ++Word) {
    LaneWords Sums = Op.gather(2, Word);
    for (unsigned Lane = 0; Lane != Shape::NumLanes; ++Lane) {
      const auto &Row = A[Word / 2 * (Shape::Rows / 2) + Lane / 4];
      const auto &Column = B[Lane % 4 * 2 + Word % 2];
      F64 Sum = std::inner_product(Row.begin(), Row.end(), Column.begin(),
                                   F64(llvm::bit_cast<F32>(Sums[Lane])));
      Sums[Lane] = llvm::bit_cast<U32>(canonical(F32(Sum)));
    }
    Op.scatter(Sums, Word);
  }
}

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_WARP_H
