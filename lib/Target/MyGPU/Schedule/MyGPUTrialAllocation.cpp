//===-- MyGPUTrialAllocation.cpp - Registers that an order takes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pressure undercounts. Tuples must be aligned, and a long-lived word cannot
/// use a place that a tuple needs at any time during its life. This packs a
/// region's registers much as the allocator will, and so sees the waste.
///
//===----------------------------------------------------------------------===//

#include "MyGPUOrders.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

/// The steps, from Begin up to End, after which a word is live.
struct Span {
  unsigned Word, Begin, End;
};

struct VirtualRegister {
  unsigned Width = 1;
  unsigned Begin = UINT_MAX;
  SmallVector<Span, 4> Spans;
};

} // namespace

int MyGPU::countRegistersNeeded(const Region &R, const Order &Steps) {
  // Step 0 stands for the start of the region.
  const unsigned End = Steps.size() + 1;
  std::vector<unsigned> StepOf(Steps.size()), Born(R.Values.size());
  for (auto [Step, N] : enumerate(Steps)) {
    StepOf[N] = Step + 1;
    for (unsigned V : R.Nodes[N].Defs)
      Born[V] = Step + 1;
  }

  int Untouched = R.AtStart[GeneralFile];
  DenseMap<Register, unsigned> Indices;
  std::vector<VirtualRegister> Registers;
  for (auto [V, Begin] : zip_equal(R.Values, Born)) {
    if (V.File != GeneralFile)
      continue;
    Untouched -= V.IsLiveIn;
    // The words of a tuple stay together. The values of a single register need
    // not, as the allocator can part them.
    unsigned Index = Registers.size();
    if (V.Width != 1)
      Index = Indices.try_emplace(V.Reg, Index).first->second;
    if (Index == Registers.size())
      Registers.emplace_back();
    unsigned Last = V.IsLiveOut ? End : Begin + 1;
    for (unsigned User : V.Users)
      Last = std::max(Last, StepOf[User]);

    VirtualRegister &Reg = Registers[Index];
    Reg.Width = V.Width;
    Reg.Begin = std::min(Reg.Begin, Begin);
    Reg.Spans.push_back({V.Word, Begin, Last});
  }

  auto Queue = to_vector(seq<unsigned>(Registers.size()));
  auto Priority = [&](unsigned I) {
    const VirtualRegister &Reg = Registers[I];
    return std::tuple(-static_cast<int>(Reg.Width), Reg.Begin, I);
  };
  sort(Queue,
       [&](unsigned A, unsigned B) { return Priority(A) < Priority(B); });

  std::vector<BitVector> Taken;
  for (unsigned Index : Queue) {
    const VirtualRegister &Reg = Registers[Index];
    unsigned First = 0;
    while (First != Taken.size() && any_of(Reg.Spans, [&](const Span &S) {
             return Taken[First + S.Word].find_first_in(S.Begin, S.End) >= 0;
           }))
      First += Reg.Width;
    if (First == Taken.size())
      Taken.resize(First + Reg.Width, BitVector(End + 1));
    for (const Span &S : Reg.Spans)
      Taken[First + S.Word].set(S.Begin, S.End);
  }
  return Untouched + Taken.size();
}
