//===-- Suspects.cpp - Follow doubtful values through registers -----------===//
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

Suspects::Ref Suspects::gravestIn(const RegisterSet &Registers,
                                  unsigned Lane) const {
  Ref Gravest;
  for (const auto &[Number, Lanes] : Held)
    if (Registers & spanOf(Number))
      keepGraver(Gravest, Lanes[Lane]);
  return Gravest;
}

/// The registers that the result depends on in \p Lane.
static RegisterSet sourcesOf(const Executor &X, unsigned Lane) {
  const Instruction &I = X.instruction();
  if (I.Opcode != MyGPU::SEL)
    return I.Reads;
  const Operand &Choice = I.Sources[2];
  RegisterSet Sources;
  Sources |= I.SlotSpans[hasLane(X.readPredicate(Choice), Lane) ? 0 : 1];
  if (Choice.Kind == Operand::Predicate)
    Sources |= RegisterSpan({RegisterId::Predicate, Choice.Index}, 1);
  return Sources;
}

/// True if the last step, which read \p Why, does more than compute from it.
static bool isUse(const Executor &X, unsigned Lane, const Suspect &Why) {
  const Instruction &I = X.instruction();
  const MemoryAccess &Access = X.lastStep().Access;
  if (Why.Kind != Suspect::Polled)
    return Access.touchesMemory() || I.Does.Meet || I.WritesUniform ||
           I.Unit == MyGPU::BranchPipe;
  if (!Access.touchesMemory() || Access.Kind == MemoryAccess::Load ||
      hasLane(Access.Private, Lane))
    return false;
  return !hasLane(Access.Shared, Lane) ||
         Why.Word - Access.Addresses[Lane] / 4 >= divideCeil(Access.Size, 4);
}

Suspects::Ref Suspects::follow(const Executor &X) {
  if (Held.empty())
    return nullptr;
  const Step &Last = X.lastStep();
  const Instruction &I = *Last.Issued;
  Ref Used;
  RegisterSet Guard;
  Guard |= I.GuardSpan;
  for (unsigned Lane : LanesOf(Last.Running))
    if (Ref Why = gravestIn(Guard, Lane); Why && Why->Kind != Suspect::Polled)
      keepGraver(Used, Why);

  for (unsigned Lane : LanesOf(Last.Active)) {
    Ref Why = gravestIn(sourcesOf(X, Lane), Lane);
    if (Why && isUse(X, Lane, *Why))
      keepGraver(Used, Why);
    if (Last.Access.touchesMemory() || I.WritesUniform)
      Why = nullptr;
    for (RegisterSpan Span : I.ResultSpans)
      for (unsigned Word = 0; Word != Span.size(); ++Word)
        if (unsigned Number = Span.first().number() + Word;
            Why || Held.contains(Number))
          Held[Number][Lane] = Why;

    // A load with a fence after it is how an acquiring atomic load is compiled.
    if (Last.Access.Kind == MemoryAccess::Fence)
      for (auto &[Number, Lanes] : Held)
        if (Lanes[Lane] && Lanes[Lane]->Kind == Suspect::Polled)
          Lanes[Lane] = nullptr;
  }
  Held.remove_if([](const auto &Entry) {
    return none_of(Entry.second, [](const Ref &Why) { return Why != nullptr; });
  });
  return Used;
}

void Suspects::mark(const Instruction &Load, unsigned Word, unsigned Lane,
                    Suspect Why) {
  if (RegisterSpan Result = Load.ResultSpans[0])
    keepGraver(Held[Result.first().number() + Word][Lane],
               std::make_shared<Suspect>(std::move(Why)));
}
