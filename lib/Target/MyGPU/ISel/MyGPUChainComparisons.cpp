//===-- MyGPUChainComparisons.cpp - Conditions with no logic --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A comparison can take a predicate as a third source, so a conjunction needs
/// no instruction of its own. Nor does a disjunction, by De Morgan's laws.
///
///   isetp.lt.u32 p0, r0, r2              isetp.lt.u32 p0, r0, r2
///   isetp.lt.u32 p1, r1, r3              isetp.lt.u32.and p0, r1, r3, p0
///   plop3 p0, p0, p1, pt, 0xc0
///
/// Needs:  SSA form, with comparisons already shared and hoisted from loops.
/// Leaves: such logic only where more than one of its inputs is also used
///         elsewhere, is no comparison, or comes from another block.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "MyGPUPredicateLogic.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-chain-comparisons"

namespace {

struct Literal {
  Register Predicate;
  bool IsNegated;
};

/// All of some literals, or the negation of that.
struct Conjunction {
  SmallVector<Literal, 3> Literals;
  bool IsNegated;
};

class MyGPUChainComparisons final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUChainComparisons() : MyGPUSSAPass(ID) {}

private:
  bool run(MachineFunction &MF) override;
  std::optional<unsigned> getOwnOpcode(const Literal &L,
                                       const MachineInstr &Logic) const;
  bool chain(MachineInstr &Logic, Conjunction All) const;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUChainComparisons, "MyGPU chain comparisons")

static std::optional<Conjunction> asConjunction(const MachineInstr &Logic) {
  const uint8_t Table = Logic.getOperand(TableOperand).getImm();
  for (bool IsNegated : {false, true}) {
    const uint8_t Wanted = IsNegated ? ~Table : Table;
    Conjunction All = {{}, IsNegated};
    uint8_t Rows = UINT8_MAX;
    for (auto [Input, IfTrue] : zip(Logic.explicit_uses(), RowsWithInput)) {
      const bool MayBeTrue = Wanted & IfTrue, MayBeFalse = Wanted & ~IfTrue;
      if (MayBeTrue == MayBeFalse || !Input.getReg().isVirtual())
        continue;
      All.Literals.push_back({Input.getReg(), MayBeFalse});
      Rows &= MayBeTrue ? IfTrue : ~IfTrue;
    }
    if (Rows == Wanted && All.Literals.size() > 1)
      return All;
  }
  return std::nullopt;
}

/// The comparison that gives \p L itself, if one is made for \p Logic alone.
std::optional<unsigned>
MyGPUChainComparisons::getOwnOpcode(const Literal &L,
                                    const MachineInstr &Logic) const {
  const MachineInstr &Def = *MRI->getVRegDef(L.Predicate);
  const int Opposite = std::max(getPositiveComparison(Def.getOpcode()),
                                getNegatedComparison(Def.getOpcode()));
  if (Opposite < 0 || Def.getParent() != Logic.getParent() ||
      !MRI->hasOneNonDBGUse(L.Predicate))
    return std::nullopt;
  return L.IsNegated ? Opposite : Def.getOpcode();
}

bool MyGPUChainComparisons::chain(MachineInstr &Logic, Conjunction All) const {
  auto IsLink = [&](const Literal &L) {
    std::optional<unsigned> Opcode = getOwnOpcode(L, Logic);
    return Opcode && getChainedComparison(*Opcode) >= 0;
  };
  // One that cannot take a predicate can still start the chain.
  if (Literal *Other = find_if_not(All.Literals, IsLink);
      Other != All.Literals.end())
    std::rotate(All.Literals.begin(), Other, Other + 1);
  const Literal &First = All.Literals.front();
  const std::optional<unsigned> FirstOpcode = getOwnOpcode(First, Logic);
  const Register Result = Logic.getOperand(0).getReg();
  if (!all_of(drop_begin(All.Literals), IsLink) ||
      (First.IsNegated && !FirstOpcode) ||
      (All.IsNegated && !negateUses(Result, *MRI)))
    return false;

  if (First.IsNegated) {
    MRI->getVRegDef(First.Predicate)->setDesc(TII->get(*FirstOpcode));
    MRI->markUsesInDebugValueAsUndef(First.Predicate);
  }
  Register SoFar = First.Predicate;
  MRI->clearKillFlags(SoFar);
  for (const Literal &L : drop_begin(All.Literals)) {
    MachineInstr &Alone = *MRI->getVRegDef(L.Predicate);
    SmallVector<MachineOperand> Sources(
        Alone.operands_begin() + 1,
        Alone.operands_begin() + MyGPUInstrInfo::getGuardIndex(Alone));
    Sources.push_back(use(SoFar));
    SoFar =
        &L == &All.Literals.back() ? Result : MRI->cloneVirtualRegister(Result);
    MachineInstr *Link = TII->build(
        *Logic.getParent(), Logic, Alone.getDebugLoc(),
        getChainedComparison(*getOwnOpcode(L, Logic)), SoFar, Sources);
    for (const MachineOperand &Source : Link->all_uses())
      if (Source.getReg().isVirtual())
        MRI->clearKillFlags(Source.getReg());
    MRI->markUsesInDebugValueAsUndef(L.Predicate);
    Alone.eraseFromParent();
  }
  Logic.eraseFromParent();
  return true;
}

bool MyGPUChainComparisons::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == PLOP3)
        if (std::optional<Conjunction> All = asConjunction(MI))
          Changed |= chain(MI, std::move(*All));
  return Changed;
}
