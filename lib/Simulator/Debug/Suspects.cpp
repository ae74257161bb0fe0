//===-- Suspects.cpp - Follow loaded values through registers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Suspects.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

static void keepGraver(Suspects::Ref &Gravest, const Suspects::Ref &Other) {
  if (Other && (!Gravest || Other->Kind > Gravest->Kind))
    Gravest = Other;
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
  return X.lastStep().Access.touchesMemory() || I.Does.Meet ||
         I.WritesUniform || I.Unit == MyGPU::BranchPipe;
}

/// True if the last step, which uses \p Why, does more than is allowed.
static bool isMisuse(const Executor &X, unsigned Lane, const Suspect &Why) {
  if (Why.Kind != Suspect::Polled)
    return Why.Kind != Suspect::Padding;
  const MemoryAccess &Access = X.lastStep().Access;
  if (!Access.touchesMemory() || Access.Kind == MemoryAccess::Load ||
      hasLane(Access.Private, Lane))
    return false;
  return !hasLane(Access.Shared, Lane) ||
         Why.Word - Access.Addresses[Lane] / 4 >= divideCeil(Access.Size, 4);
}

void Suspects::followOrigins(const Executor &X) {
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

Suspects::Ref Suspects::gravestIn(const RegisterSet &Registers,
                                  unsigned Lane) const {
  Ref Gravest;
  for (const auto &[Number, Lanes] : Held)
    if (Registers & spanOf(Number))
      keepGraver(Gravest, Lanes[Lane]);
  return Gravest;
}

Suspects::Ref Suspects::followDoubts(const Executor &X) {
  const Step &Last = X.lastStep();
  const Instruction &I = *Last.Issued;
  Ref Misused;
  RegisterSet Guard;
  Guard |= I.GuardSpan;
  for (unsigned Lane : LanesOf(Last.Running))
    if (Ref Why = gravestIn(Guard, Lane); Why && Why->Kind > Suspect::Polled)
      keepGraver(Misused, Why);

  for (unsigned Lane : LanesOf(Last.Active)) {
    Ref Why = gravestIn(sourcesOf(X, Lane), Lane);
    if (Why && usesSources(X)) {
      if (isMisuse(X, Lane, *Why))
        keepGraver(Misused, Why);
      Why = nullptr;
    } else if (Why && Why->Kind == Suspect::Padding &&
               !is_contained({MyGPU::MOV, MyGPU::SEL}, I.Opcode)) {
      Why = std::make_shared<Suspect>(
          Suspect{Suspect::Unwritten, Why->Word, Why->Fault});
    }
    I.Writes.forEach([&](unsigned Number) {
      if (Why || Held.contains(Number))
        Held[Number][Lane] = Why;
    });

    // An atomic load that acquires is compiled to a load and then a fence.
    if (Last.Access.Kind == MemoryAccess::Fence)
      for (auto &[Number, Lanes] : Held)
        if (Lanes[Lane] && Lanes[Lane]->Kind == Suspect::Polled)
          Lanes[Lane] = nullptr;
  }
  Held.remove_if([](const auto &Entry) {
    return count(Entry.second, nullptr) == NumLanes;
  });
  return Misused;
}

Suspects::Ref Suspects::follow(const Executor &X) {
  followOrigins(X);
  return Held.empty() ? nullptr : followDoubts(X);
}

void Suspects::setOrigin(const Instruction &Load, unsigned Word, unsigned Lane,
                         Origins Origin) {
  if (RegisterSpan Result = Load.ResultSpans[0]) {
    From[Result.first().number() + Word][Lane] = Origin;
    Derived |= Result;
  }
}

void Suspects::doubt(const Instruction &Load, unsigned Word, unsigned Lane,
                     Suspect Why) {
  if (RegisterSpan Result = Load.ResultSpans[0])
    keepGraver(Held[Result.first().number() + Word][Lane],
               std::make_shared<Suspect>(std::move(Why)));
}

void Suspects::doubtAllFrom(unsigned Lane, Origins Origin,
                            function_ref<Suspect()> Why) {
  Derived.forEach([&](unsigned Number) {
    if (From[Number][Lane] & Origin)
      keepGraver(Held[Number][Lane], std::make_shared<Suspect>(Why()));
  });
}

void Suspects::clear() {
  Held.clear();
  Derived.forEach([&](unsigned Number) { From[Number] = {}; });
  Derived = {};
  Used = {};
}
