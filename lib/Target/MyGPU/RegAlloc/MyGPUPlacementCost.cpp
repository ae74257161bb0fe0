//===-- MyGPUPlacementCost.cpp - What a choice of registers costs ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPlacementCost.h"
#include "MyGPUBanks.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

PlacementCost::PlacementCost(const MachineFunction &MF,
                             const LiveIntervals &LIS,
                             const MachineLoopInfo &Loops)
    : ST(MF.getSubtarget<MyGPUSubtarget>()) {
  const MyGPUInstrInfo &TII = *ST.getInstrInfo();
  Places.resize(MF.getRegInfo().getNumVirtRegs());
  TermsOf.resize(MF.getRegInfo().getNumVirtRegs());
  for (const MachineBasicBlock &MBB : MF) {
    const auto Runs =
        static_cast<float>(estimateRuns(Loops.getLoopDepth(&MBB)));
    const MachineInstr *Previous = nullptr;
    for (const MachineInstr &MI : MBB) {
      if (MI.isCopy()) {
        for (auto [To, From] :
             zip(getWords(MI.getOperand(0)), getWords(MI.getOperand(1))))
          add({Term::IfApart, Runs * TII.getTiming(MI).Interval, {To, From}});
      } else if (TII.readsThroughBanks(MI)) {
        addBankReads(MI, std::exchange(Previous, &MI), Runs);
      } else if (!MI.isPseudo() && TII.getTiming(MI).Scoreboarded) {
        addEarlyWrites(MI, LIS, Runs);
      }
    }
  }
}

/// None, unless \p MO is an ordinary per-thread register.
SmallVector<PlacementCost::Word, 4>
PlacementCost::getWords(const MachineOperand &MO) const {
  const MyGPURegisterInfo &TRI = *ST.getRegisterInfo();
  SmallVector<Word, 4> Words;
  if (isBanked(MO))
    for (unsigned I = 0, E = TRI.countWords(MO); I != E; ++I)
      Words.push_back({MO.getReg(), TRI.getFirstWord(MO.getSubReg()) + I});
  return Words;
}

void PlacementCost::add(Term T) {
  for (const Word &W : T.Words)
    if (W.Reg.isVirtual() &&
        (TermsOf[W.Reg].empty() || TermsOf[W.Reg].back() != Terms.size()))
      TermsOf[W.Reg].push_back(Terms.size());
  Terms.push_back(std::move(T));
}

void PlacementCost::addBankReads(const MachineInstr &MI,
                                 const MachineInstr *Previous, float Runs) {
  Term T = {Term::EachInBusiestBank,
            Runs,
            {},
            ST.getInstrInfo()->getTiming(MI).Interval};
  unsigned Free = Previous ? getReusableSlots(*Previous, MI) : 0;
  for (unsigned Slot = 0; Slot != ControlCode::NumReuseSlots; ++Slot)
    if (const MachineOperand *MO = getBankedSource(MI, Slot);
        MO && !(Free & 1U << Slot))
      for (const Word &W : getWords(*MO))
        if (!is_contained(T.Words, W))
          T.Words.push_back(W);
  if (T.Words.size() > 1)
    add(std::move(T));
}

/// The allocator takes a source for free once \p MI has issued, and so too a
/// word of the result that nothing reads. The hardware is not yet done with
/// either, and whatever writes there must wait.
void PlacementCost::addEarlyWrites(const MachineInstr &MI,
                                   const LiveIntervals &LIS, float Runs) {
  // Other warps fill most of a wait, but nothing fills a cycle on the port.
  constexpr float Exposed = 0.125;
  constexpr int CyclesPerInstruction = 2, MaxCycles = 64;
  const SlotIndex After = LIS.getInstructionIndex(MI).getDeadSlot();
  SmallVector<std::pair<Word, int>> Busy;
  for (const MachineOperand &MO : MI.explicit_operands())
    for (const Word &W : getWords(MO))
      if (W.Reg.isVirtual() && !ST.getRegisterInfo()->isWordLive(
                                   LIS.getInterval(W.Reg), W.Index, After))
        Busy.emplace_back(W, MO.isDef()
                                 ? ST.getInstrInfo()->getTiming(MI).Latency
                                 : ST.getProcessor().SourceReadLatency);

  int Now = 0;
  for (const MachineInstr &Next : instructionsWithoutDebug(
           std::next(MI.getIterator()), MI.getParent()->instr_end())) {
    Now += CyclesPerInstruction;
    erase_if(Busy, [&](const auto &Entry) { return Entry.second <= Now; });
    // A user of the result waits for all of it anyway.
    if (Busy.empty() || Now > MaxCycles ||
        (MI.getNumDefs() &&
         Next.readsRegister(MI.getOperand(0).getReg(), /*TRI=*/nullptr)))
      return;
    for (const MachineOperand &Def : Next.all_defs())
      for (const Word &Written : getWords(Def))
        for (auto [Held, Until] : Busy)
          if (Held.Reg != Written.Reg)
            add({Term::IfTogether,
                 Runs * Exposed * static_cast<float>(Until - Now),
                 {Held, Written}});
  }
}

double PlacementCost::get(const Term &T) const {
  auto Place = [&](const Word &W) {
    return W.Index + (W.Reg.isVirtual()
                          ? Places[W.Reg]
                          : getRegisterIndex(*ST.getRegisterInfo(), W.Reg));
  };
  if (T.Kind != Term::EachInBusiestBank) {
    bool AreTogether = Place(T.Words[0]) == Place(T.Words[1]);
    return AreTogether == (T.Kind == Term::IfTogether) ? T.Cycles : 0;
  }
  SmallVector<unsigned, 4> Reads(ST.getProcessor().RegisterBanks);
  for (const Word &W : T.Words)
    ++Reads[Place(W) % Reads.size()];
  // Up to the pipe's interval, a cycle only keeps other pipes waiting.
  constexpr unsigned IdlePipeWeight = 3;
  unsigned Busiest = *max_element(Reads);
  return static_cast<double>(T.Cycles) *
         (Busiest + IdlePipeWeight * (Busiest - std::min(Busiest, T.Interval)));
}

double PlacementCost::get(ArrayRef<Register> Regs) const {
  SmallDenseSet<unsigned, 16> Counted;
  double Cost = 0;
  for (Register Reg : Regs)
    for (unsigned Index : TermsOf[Reg])
      if (Regs.size() == 1 || Counted.insert(Index).second)
        Cost += get(Terms[Index]);
  return Cost;
}
