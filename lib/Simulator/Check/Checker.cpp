//===-- Checker.cpp - Check a launch by the languages' rules --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "../Program.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

ShadowBlock::ShadowBlock(const Launch &Setup, LaunchOrder &Whole)
    : Order(Whole, Setup.WarpsPerBlock),
      Warps(Setup.WarpsPerBlock, {Doubts(Setup.Machine.WarpSize)}),
      Written(0, Setup.SharedBytes) {}

void ShadowBlock::start(const Launch &Setup, const Dim3 &Index) {
  IsRunning = true;
  Order.start((uint64_t(Index[2]) * Setup.Grid[1] + Index[1]) * Setup.Grid[0] +
              Index[0]);
  Barriers.start();
  for (ShadowWarp &Each : Warps) {
    Each.Values.clear();
    Each.Stacks.start(Setup.Machine.WarpSize);
  }
  Signal = {};
  Past.clear();
  Written.assign(0, Setup.SharedBytes, false);
  Marks.clear();
}

ShadowBlock &Checker::shadowOfBlock() {
  const Block *Running = X.warp().Parent;
  if (LLVM_LIKELY(LastBlock.first == Running))
    return *LastBlock.second;
  std::unique_ptr<ShadowBlock> &Home = Blocks[Running];
  if (!Home)
    Home = std::make_unique<ShadowBlock>(X.launch(), Whole);
  if (!Home->IsRunning)
    Home->start(X.launch(), Running->Index);
  LastBlock = {Running, Home.get()};
  return *Home;
}

void Checker::endBlock(ShadowBlock &Home) {
  Home.IsRunning = false;
  LastBlock = {};
  for (auto [Index, Each] : enumerate(Home.Warps)) {
    const PerLane<uint16_t> &Unused = Each.Values.unusedOrigins();
    if (GlobalOrigins &&
        any_of(Unused, [&](uint16_t Bits) { return Bits & GlobalOrigins; }))
      Discarded[{Home.Order.block(), Index}] = Unused;
  }
}

const Instruction *Checker::findCaller(unsigned Lane) {
  auto IsUsers = [&](const Instruction *I) {
    auto [Entry, IsNew] = HasUsersLine.try_emplace(I);
    if (IsNew)
      Entry->second = !X.launch().Code.describeFault(*I).Source.empty();
    return Entry->second;
  };
  const CallStacks &Calls = X.warp().Calls;
  if (Calls.empty() || IsUsers(&X.instruction()))
    return nullptr;
  for (const Instruction *Call : Calls.callersOf(Lane))
    if (IsUsers(Call))
      return Call;
  return nullptr;
}

/// The first of \p Lanes, in the last step.
Party Checker::partyOf(const ShadowBlock &Home, LaneMask Lanes) {
  unsigned Warp = X.warp().Index;
  return {{&X.instruction(), findCaller(firstLane(Lanes)),
           Home.Order.epochOf(Warp), Home.Order.block(), uint16_t(Warp)},
          firstLane(Lanes)};
}

Suspicion Checker::suspect(KernelFault::KindType Kind, const Access &A,
                           unsigned Lane) const {
  const MemoryAccess &Made = X.lastStep().Access;
  return {Kind, {A.What, Lane}, Made.spaceOf(Lane), Made.Addresses[Lane]};
}

void Checker::willAccess(Executor &, const Executor::Locations &Located) {
  HasAccessed = true;
  const Instruction &I = X.instruction();
  const MemoryAccess &Made = X.lastStep().Access;
  ShadowBlock &Home = shadowOfBlock();
  Access A = {{}, Located, nullptr, Home, Home.Warps[X.warp().Index].Values};

  Stored.reset();
  if (Made.Kind != MemoryAccess::Load && A.Values.hasMarkedData(I)) {
    Stored.emplace();
    for (unsigned Word = 0; Word * WordBytes < Made.Size; ++Word)
      for (unsigned Lane : LanesOf(X.active()))
        (*Stored)[Word][Lane] = A.Values.takeData(I, Word, Lane);
  }
  A.Values.step(
      X, [&](unsigned Lane, Mark Doubt) { Findings.onUse(Lane, Doubt); });
  if (Made.Constant)
    return;

  A.What = partyOf(Home, X.active());
  A.What.Kind = Made.Kind;
  A.What.Form = Made.Form;
  A.What.Size = Made.Size;
  if (Made.Private)
    followPrivate(A, Made.Private);
  if (Made.Private == X.active())
    return;

  if (Made.Kind != MemoryAccess::Store)
    A.Traits = &Traits.try_emplace(&I, X.launch().Code, I).first->second;
  if (Made.Kind == MemoryAccess::Load) {
    A.What.IsBlind = A.Traits->IsBlind;
    A.What.IsPeek = A.Traits->IsPeek;
    A.What.Origin = chooseOrigin(A);
    if (A.What.Origin)
      A.Values.startOrigin(I, X.active(), A.What.Origin);
  }
  if (Made.Shared) {
    followShared(A, Made.Shared);
    checkOrder(A, MemorySpace::Shared, Made.Shared);
  }
  if (Made.Global) {
    checkGlobal(A, Made.Global);
    checkOrder(A, MemorySpace::Global, Made.Global);
  }
}

void Checker::observeControl(ShadowBlock &Home) {
  const Step &Last = X.lastStep();
  const Warp &W = X.warp();
  unsigned Opcode = Last.Issued->Opcode;
  if (Last.Active && Opcode == MyGPU::EXIT)
    Home.Barriers.noteExit(partyOf(Home, Last.Active));
  if (Last.Active && is_contained({MyGPU::BAR_SYNC, MyGPU::BAR_COUNT}, Opcode))
    Home.Barriers.noteArrival(partyOf(Home, Last.Active),
                              W.Calls.callersOf(firstLane(Last.Active)),
                              popcount(Last.Active), Findings);
  if (Last.ReleasedBarrier) {
    Home.Barriers.noteRelease(X.launch().ThreadsPerBlock, Findings);
    Home.Order.passBarrier();
    Home.Past.clear();
  }
  if (W.Parent->hasFinished())
    endBlock(Home);
  Findings.tick();
}

void Checker::observe(Executor &) {
  if (std::exchange(HasAccessed, false))
    return;
  const Step &Last = X.lastStep();
  const Warp &W = X.warp();
  ShadowBlock &Home = shadowOfBlock();
  Home.Warps[W.Index].Values.step(
      X, [&](unsigned Lane, Mark Doubt) { Findings.onUse(Lane, Doubt); });
  if (Last.Access.Kind == MemoryAccess::Fence)
    Home.Order.fence(W.Index, Last.Issued->Opcode == MyGPU::FENCE_BLOCK
                                  ? InBlock
                                  : OnDevice);
  for (const Step::CollectivePart &Part : Last.Collectives)
    Home.Order.synchronize(W.Index, Part.With, W.Lanes.live());
  if (Last.Issued->Unit == MyGPU::BranchPipe)
    observeControl(Home);
}
