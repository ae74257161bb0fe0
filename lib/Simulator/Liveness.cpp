//===-- Liveness.cpp - Register pressure of finished code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Liveness.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Program.h"
#include "llvm/ADT/SetVector.h"
#include <bitset>

using namespace llvm;
using namespace mygpu::sim;

namespace {

using Registers = std::bitset<RegisterId::Uniform>;

/// The registers that are live, and under which guard. Without the guards, a
/// value that is written and read under one would seem live from the start.
class LiveSet {
public:
  /// Goes from after \p I to before it.
  void stepBack(const Instruction &I);
  void operator|=(const LiveSet &Other);
  bool operator==(const LiveSet &Other) const {
    return Always == Other.Always && Guarded == Other.Guarded;
  }

  Registers all() const;

private:
  Registers Always;
  /// By twice the predicate's number, plus one if it is negated.
  SmallVector<Registers, 0> Guarded;
};

} // namespace

static Registers perThreadPart(const RegisterSet &Set) {
  Registers Part;
  Set.forEach([&](unsigned Number) {
    if (Number < Part.size())
      Part.set(Number);
  });
  return Part;
}

void LiveSet::stepBack(const Instruction &I) {
  for (const Operand &Result : I.Results)
    for (unsigned Guard : {2 * Result.Index, 2 * Result.Index + 1})
      if (Result.Kind == Operand::Predicate && Guard < Guarded.size())
        Always |= std::exchange(Guarded[Guard], {});

  Registers Written = perThreadPart(I.Writes);
  if (I.Guard.Kind != Operand::Predicate) {
    for (Registers &Part : Guarded)
      Part &= ~Written;
    Always = (Always & ~Written) | perThreadPart(I.Reads);
    return;
  }
  unsigned Guard = 2 * I.Guard.Index + (I.Guard.Flip != 0);
  Guarded.resize(std::max<size_t>(Guarded.size(), (Guard | 1) + 1));
  Guarded[Guard ^ 1] |= Always & Written;
  Guarded[Guard] = (Guarded[Guard] & ~Written) | perThreadPart(I.Reads);
  Always &= ~Written;
}

void LiveSet::operator|=(const LiveSet &Other) {
  Always |= Other.Always;
  Guarded.resize(std::max(Guarded.size(), Other.Guarded.size()));
  for (auto [Theirs, Ours] : zip_first(Other.Guarded, Guarded))
    Ours |= Theirs;
}

Registers LiveSet::all() const {
  Registers All = Always;
  for (const Registers &Part : Guarded)
    All |= Part;
  return All;
}

SmallVector<const Instruction *, 2>
mygpu::sim::successorsOf(const Program &Code, const Instruction &I) {
  using namespace MyGPU;
  SmallVector<const Instruction *, 2> Next;
  if (I.GuardSpan || I.Guard.Flip ||
      !is_contained({BRA, EXIT, RET, TRAP}, I.Opcode))
    Next.push_back(Code.atAddress(I.Address + InstructionBytes));
  if (I.Opcode == BRA)
    Next.push_back(Code.atAddress(I.Address + I.Sources[0].Value));
  erase(Next, nullptr);
  return Next;
}

DenseMap<const Instruction *, unsigned>
mygpu::sim::countLiveRegisters(const Program &Code,
                               ArrayRef<const Instruction *> Roots) {
  SetVector<const Instruction *> Reached(from_range, Roots);
  for (size_t I = 0; I != Reached.size(); ++I)
    Reached.insert_range(successorsOf(Code, *Reached[I]));
  SmallVector<const Instruction *, 0> Order = Reached.takeVector();
  sort(Order, std::greater<>());

  DenseMap<const Instruction *, LiveSet> Before;
  DenseMap<const Instruction *, unsigned> Counts;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (const Instruction *I : Order) {
      LiveSet Live;
      for (const Instruction *Next : successorsOf(Code, *I))
        Live |= Before[Next];
      size_t NumAfter = (Live.all() | perThreadPart(I->Writes)).count();
      Live.stepBack(*I);
      Live |= Before[I];
      Counts[I] = std::max(NumAfter, Live.all().count());
      Changed |= !(std::exchange(Before[I], Live) == Live);
    }
  }
  return Counts;
}
