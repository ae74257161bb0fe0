//===-- MyGPUPlacementCost.h - What a choice of registers costs -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUPLACEMENTCOST_H
#define MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUPLACEMENTCOST_H

#include "llvm/ADT/IndexedMap.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace llvm {

class LiveIntervals;
class MachineLoopInfo;
class MyGPUSubtarget;

namespace MyGPU {

/// The cycles that depend on where virtual registers are: bank conflicts,
/// copies that could vanish, and waits for a register that is used again too
/// soon.
class PlacementCost {
public:
  PlacementCost(const MachineFunction &MF, const LiveIntervals &LIS,
                const MachineLoopInfo &Loops);

  /// Of all that involves \p Regs.
  double get(ArrayRef<Register> Regs) const;
  bool involves(Register Reg) const { return !TermsOf[Reg].empty(); }

  /// The number of each virtual register's first word.
  IndexedMap<unsigned, VirtReg2IndexFunctor> Places;

private:
  struct Word {
    Register Reg;
    unsigned Index;
    bool operator==(const Word &Other) const {
      return Reg == Other.Reg && Index == Other.Index;
    }
  };

  struct Term {
    enum KindType { EachInBusiestBank, IfApart, IfTogether } Kind;
    float Cycles;
    SmallVector<Word, 3> Words;
    unsigned Interval = 0;
  };

  SmallVector<Word, 4> getWords(const MachineOperand &MO) const;
  void add(Term T);
  void addBankReads(const MachineInstr &MI, const MachineInstr *Previous,
                    float Runs);
  void addEarlyWrites(const MachineInstr &MI, const LiveIntervals &LIS,
                      float Runs);
  double get(const Term &T) const;

  const MyGPUSubtarget &ST;
  std::vector<Term> Terms;
  IndexedMap<SmallVector<unsigned, 2>, VirtReg2IndexFunctor> TermsOf;
};

} // namespace MyGPU
} // namespace llvm

#endif
