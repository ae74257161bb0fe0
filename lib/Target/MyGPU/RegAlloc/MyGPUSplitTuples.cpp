//===-- MyGPUSplitTuples.cpp - Free the words of a tuple ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A value that was loaded as a tuple stays one for life. A loop that only uses
/// its words then pays twice: the registers must stay aligned and adjacent, and
/// each word's bank is fixed. The low words of three pairs, say, always clash.
///
/// Needs:  live intervals, after coalescing.
/// Leaves: a register for each word of such a tuple, and copies round the few
///         instructions that need it whole.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-split-tuples"

static cl::opt<bool>
    Enabled("mygpu-free-words", cl::Hidden, cl::init(true),
            cl::desc("Break up tuples of which loops use only single words"));

namespace {
class MyGPUSplitTuples final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUSplitTuples() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.addPreserved<LiveIntervalsWrapperPass>();
    AU.addPreserved<SlotIndexesWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  bool isWorthSplitting(Register Tuple, const MachineLoopInfo &Loops) const;
  void rewrite(MachineInstr &MI, Register Tuple, ArrayRef<Register> Words,
               SmallVectorImpl<Register> &Added) const;
  void split(Register Tuple) const;

  LiveIntervals *LIS = nullptr;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUSplitTuples, "MyGPU split tuples")

bool MyGPUSplitTuples::isWorthSplitting(Register Tuple,
                                        const MachineLoopInfo &Loops) const {
  int WordDepth = 0, WholeDepth = -1;
  for (const MachineOperand &MO : MRI->reg_nodbg_operands(Tuple)) {
    const MachineInstr &MI = *MO.getParent();
    if (MO.isImplicit() || MI.isInlineAsm() || MI.isTerminator())
      return false;
    int Depth = Loops.getLoopDepth(MI.getParent());
    if (TRI->countWords(MO) != 1)
      WholeDepth = std::max(WholeDepth, Depth);
    else if (TII->readsThroughBanks(MI))
      WordDepth = std::max(WordDepth, Depth);
  }
  return WordDepth > WholeDepth && LIS->getInterval(Tuple).hasSubRanges();
}

void MyGPUSplitTuples::rewrite(MachineInstr &MI, Register Tuple,
                               ArrayRef<Register> Words,
                               SmallVectorImpl<Register> &Added) const {
  const LiveInterval &Old = LIS->getInterval(Tuple);
  const SlotIndex Here = LIS->getInstructionIndex(MI);
  auto IsLive = [&](unsigned Word, SlotIndex At) {
    return TRI->isWordLive(Old, Word, At);
  };
  auto Insert = [&](MachineBasicBlock::iterator At, unsigned Opcode) {
    MachineInstrBuilder New =
        BuildMI(*MI.getParent(), At, MI.getDebugLoc(), TII->get(Opcode));
    LIS->InsertMachineInstrInMaps(*New);
    return New;
  };

  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.getReg() != Tuple)
      continue;
    const unsigned First = TRI->getFirstWord(MO.getSubReg());
    const unsigned Count = TRI->countWords(MO);
    const bool IsDef = MO.isDef();
    // The other words may reach a use on this path, though with no value. They
    // lose it only once this instruction has read them.
    if (IsDef && MO.isUndef())
      for (auto [Word, Reg] : enumerate(Words))
        if (Word < First || Word >= First + Count)
          Insert(std::next(MI.getIterator()), TargetOpcode::IMPLICIT_DEF)
              .addDef(Reg);
    MO.setSubReg(0);
    if (Count == 1) {
      MO.setReg(Words[First]);
      MO.setIsUndef(!IsDef && !IsLive(First, Here));
      continue;
    }

    Register Whole = Added.emplace_back(MRI->createVirtualRegister(
        Count == 2 ? &GPR64RegClass : &GPR128RegClass));
    MO.setReg(Whole);
    bool IsEmpty = true;
    for (unsigned I = 0; I != Count; ++I) {
      unsigned SubReg = MyGPURegisterInfo::getSubRegForWords(I);
      Register Word = Words[First + I];
      if (IsDef)
        Insert(std::next(MI.getIterator()), TargetOpcode::COPY)
            .addDef(Word)
            .addReg(Whole, {}, SubReg);
      else if (IsLive(First + I, Here))
        Insert(MI, TargetOpcode::COPY)
            .addDef(Whole, getUndefRegState(std::exchange(IsEmpty, false)),
                    SubReg)
            .addReg(Word);
    }
    MO.setIsUndef(!IsDef && IsEmpty);
    if (IsDef)
      MO.setIsDead(false);
  }
}

void MyGPUSplitTuples::split(Register Tuple) const {
  SmallVector<Register, 4> Words(TRI->getRegSizeInBits(Tuple, *MRI) / 32);
  for (Register &Word : Words)
    Word = MRI->createVirtualRegister(&GPR32RegClass);
  MRI->markUsesInDebugValueAsUndef(Tuple);
  MRI->clearKillFlags(Tuple);

  SetVector<MachineInstr *> Users;
  Users.insert_range(make_pointer_range(MRI->reg_nodbg_instructions(Tuple)));
  SmallVector<Register, 4> Added(Words);
  for (MachineInstr *MI : Users)
    rewrite(*MI, Tuple, Words, Added);
  LIS->removeInterval(Tuple);

  // Words come first, as a dead copy shortens the tuple that it reads.
  ArrayRef<Register> Wholes = ArrayRef(Added).drop_front(Words.size());
  auto IsOurs = [&](const MachineInstr &MI) {
    return MI.isImplicitDef() ||
           (MI.isCopy() && is_contained(Wholes, MI.getOperand(1).getReg()));
  };
  for (Register Reg : Added) {
    LiveInterval &Interval = LIS->createAndComputeVirtRegInterval(Reg);
    for (MachineOperand &Def : make_early_inc_range(MRI->def_operands(Reg))) {
      MachineInstr &MI = *Def.getParent();
      if (!Def.isDead() || !IsOurs(MI) || !is_contained(Words, Reg))
        continue;
      LIS->removeVRegDefAt(Interval, LIS->getInstructionIndex(MI).getRegSlot());
      LIS->RemoveMachineInstrFromMaps(MI);
      MI.eraseFromParent();
    }
    SmallVector<LiveInterval *> Parts;
    LIS->splitSeparateComponents(Interval, Parts);
  }
}

bool MyGPUSplitTuples::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !Enabled)
    return false;
  LIS = &getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  bool Changed = false;
  for (unsigned I = 0, E = MRI->getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (MRI->reg_nodbg_empty(Reg) ||
        !is_contained({&GPR64RegClass, &GPR128RegClass},
                      MRI->getRegClass(Reg)) ||
        !isWorthSplitting(Reg, Loops))
      continue;
    split(Reg);
    Changed = true;
  }
  return Changed;
}
