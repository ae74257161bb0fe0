//===-- Block.cpp - The state of resident threads -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Block.h"
#include "Program.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mygpu::sim;

void PrivateMemory::makePage(size_t Number) {
  if (Number >= Pages.size())
    Pages.resize(Number + 1);
  Pages[Number].assign(NumLanes * BytesPerLane / sizeof(uint32_t), JunkWord);
}

void CallStacks::enter(Group Call) {
  constexpr size_t Capacity = 256;
  if (Calls.size() == Capacity)
    Calls.erase(Calls.begin(), Calls.begin() + Capacity / 2);
  Calls.push_back(Call);
}

void CallStacks::leave(LaneMask Lanes) {
  for (size_t I = Calls.size(); Lanes && I--;) {
    LaneMask Leaving = Calls[I].Lanes & Lanes;
    Lanes &= ~Leaving;
    Calls[I].Lanes &= ~Leaving;
    if (!Calls[I].Lanes)
      Calls.erase(Calls.begin() + I);
  }
}

SmallVector<const Instruction *> CallStacks::callersOf(unsigned Lane) const {
  SmallVector<const Instruction *> Callers;
  for (const Group &Call : reverse(Calls))
    if (hasLane(Call.Lanes, Lane))
      Callers.push_back(Call.At);
  return Callers;
}

void Block::start(const Launch &Setup, uint64_t Number) {
  const MyGPUDescriptor &Descriptor = Setup.Entry.Descriptor;
  Index = unflatten(Number, Setup.Grid);
  SharedWords.assign(divideCeil(Setup.SharedBytes, sizeof(uint32_t)), JunkWord);
  NumLiveThreads = Setup.ThreadsPerBlock;
  NumAtBarrier = NumCounted = 0;

  LaneWords Junk;
  Junk.fill(JunkWord);
  Warps.resize(Setup.WarpsPerBlock);
  for (auto [Position, W] : enumerate(Warps)) {
    W.Parent = this;
    W.Index = Position;
    unsigned NumThreads =
        std::min(NumLanes, Setup.ThreadsPerBlock - W.Index * NumLanes);
    W.Lanes.start({Setup.Code.atOffset(Descriptor.Entry),
                   maskTrailingOnes<LaneMask>(NumThreads)});
    W.Rows.assign(Warp::FirstGeneralRow + Descriptor.Registers, Junk);
    W.Predicates.fill(JunkWord);
    W.Uniforms.fill(JunkWord);
    W.Hazards.start(Setup.Machine);
    W.Stacks.clear();
    W.Calls.clear();
  }
}
