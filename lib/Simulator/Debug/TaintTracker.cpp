//===-- TaintTracker.cpp - Follow loaded values through registers ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TaintTracker.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

static void keepMoreSevere(TaintTracker::Ref &Worst,
                           const TaintTracker::Ref &Other) {
  if (Other && (!Worst || Other->Kind > Worst->Kind))
    Worst = Other;
}

static RegisterSpan spanOf(unsigned Number) { return {RegisterId(Number), 1}; }

/// The registers that the result depends on in \p Lane.
static RegisterSet sourcesOf(const Executor &X, unsigned Lane) {
  const Instruction &I = X.instruction();
  if (I.Opcode != MyGPU::SEL)
    return I.Reads;
  const Operand &Choice = I.Sources[2];
  RegisterSet Sources;
  Sources |= I.SlotSpans[hasLane(X.readPredicate(Choice), Lane) ? 0 : 1];
  if (Choice.Kind == Operand::Predicate)
    Sources |= spanOf(RegisterId::Predicate + Choice.Index);
  return Sources;
}

/// True if the last step does more with its sources than compute, within each
/// lane. Its results are then not followed.
static bool usesSources(const Executor &X) {
  const Instruction &I = X.instruction();
  return X.lastStep().Access.touchesMemory() || I.Semantics.ExecuteCollective ||
         I.WritesUniform || I.Unit == MyGPU::BranchPipe;
}

/// True if the last step, which uses \p Why, does more than is allowed.
static bool isMisuse(const Executor &X, unsigned Lane, const Taint &Why) {
  if (Why.Kind != Taint::Polled)
    return Why.Kind != Taint::Padding;
  const MemoryAccess &Access = X.lastStep().Access;
  if (!Access.touchesMemory() || Access.Kind == MemoryAccess::Load ||
      hasLane(Access.Private, Lane))
    return false;
  return !hasLane(Access.Shared, Lane) ||
         Why.Word - Access.Addresses[Lane] / 4 >= divideCeil(Access.Size, 4);
}

void TaintTracker::propagateOrigins(const Executor &X) {
  const Step &Last = X.lastStep();
  const Instruction &I = *Last.Issued;
  if (!I.Touches.intersects(Derived))
    return;
  if (I.GuardSpan)
    for (unsigned Lane : LanesOf(Last.Running))
      Used[Lane] |= From[I.GuardSpan.first().number()][Lane];

  bool IsUse = usesSources(X);
  for (unsigned Lane : LanesOf(Last.Active)) {
    Origins All = 0;
    sourcesOf(X, Lane).forEach([&](unsigned N) { All |= From[N][Lane]; });
    if (IsUse)
      Used[Lane] |= std::exchange(All, 0);
    I.Writes.forEach([&](unsigned N) { From[N][Lane] = All; });
  }
  Derived |= I.Writes;
}

TaintTracker::Ref TaintTracker::mostSevereIn(const RegisterSet &Registers,
                                             unsigned Lane) const {
  Ref Worst;
  for (const auto &[Number, Lanes] : Held)
    if (Registers & spanOf(Number))
      keepMoreSevere(Worst, Lanes[Lane]);
  return Worst;
}

TaintTracker::Ref TaintTracker::propagateTaints(const Executor &X) {
  const Step &Last = X.lastStep();
  const Instruction &I = *Last.Issued;
  Ref Misused;
  RegisterSet Guard;
  Guard |= I.GuardSpan;
  for (unsigned Lane : LanesOf(Last.Running))
    if (Ref Why = mostSevereIn(Guard, Lane); Why && Why->Kind > Taint::Polled)
      keepMoreSevere(Misused, Why);

  for (unsigned Lane : LanesOf(Last.Active)) {
    Ref Why = mostSevereIn(sourcesOf(X, Lane), Lane);
    if (Why && usesSources(X)) {
      if (isMisuse(X, Lane, *Why))
        keepMoreSevere(Misused, Why);
      Why = nullptr;
    } else if (Why && Why->Kind == Taint::Padding &&
               !is_contained({MyGPU::MOV, MyGPU::SEL}, I.Opcode)) {
      Why = std::make_shared<Taint>(
          Taint{Taint::Unwritten, Why->Word, Why->Fault});
    }
    I.Writes.forEach([&](unsigned Number) {
      if (Why || Held.contains(Number))
        Held[Number][Lane] = Why;
    });

    // An atomic load that acquires is compiled to a load and then a fence.
    if (Last.Access.Kind == MemoryAccess::Fence)
      for (auto &[Number, Lanes] : Held)
        if (Lanes[Lane] && Lanes[Lane]->Kind == Taint::Polled)
          Lanes[Lane] = nullptr;
  }
  Held.remove_if([](const auto &Entry) {
    return count(Entry.second, nullptr) == MaxLanes;
  });
  return Misused;
}

TaintTracker::Ref TaintTracker::propagate(const Executor &X) {
  propagateOrigins(X);
  return Held.empty() ? nullptr : propagateTaints(X);
}

void TaintTracker::setOrigin(const Instruction &Load, unsigned Word,
                             unsigned Lane, Origins Origin) {
  if (RegisterSpan Result = Load.ResultSpans[0]) {
    From[Result.first().number() + Word][Lane] = Origin;
    Derived |= Result;
  }
}

void TaintTracker::taint(const Instruction &Load, unsigned Word, unsigned Lane,
                         Taint Why) {
  if (RegisterSpan Result = Load.ResultSpans[0])
    keepMoreSevere(Held[Result.first().number() + Word][Lane],
                   std::make_shared<Taint>(std::move(Why)));
}

void TaintTracker::taintAllFrom(unsigned Lane, Origins Origin,
                                function_ref<Taint()> Why) {
  Derived.forEach([&](unsigned Number) {
    if (From[Number][Lane] & Origin)
      keepMoreSevere(Held[Number][Lane], std::make_shared<Taint>(Why()));
  });
}

void TaintTracker::clear() {
  Held.clear();
  Derived.forEach([&](unsigned Number) { fill(From[Number], 0); });
  Derived = {};
  Used = {};
}
