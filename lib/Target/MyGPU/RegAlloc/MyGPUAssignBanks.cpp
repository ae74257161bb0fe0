//===-- MyGPUAssignBanks.cpp - Move registers out of bank conflicts -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Steering the allocator toward a bank would scatter values, and so cause
/// spills. This pass lets it finish, and then improves on the result. A value
/// moves to a better register; whatever is in its way there takes its
/// old register, and so on, until the two registers hold no clash. Such an
/// exchange is always valid, and is kept if it saves cycles.
///
/// Needs:  all registers assigned, and not yet rewritten.
/// Leaves: the same code, with no more spills and within the same budget.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUPlacementCost.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-assign-banks"

namespace {

class MyGPUAssignBanks final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUAssignBanks() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  using Chain = SmallSetVector<Register, 8>;

  bool run(MachineFunction &MF) override;
  void refillMatrix();
  unsigned getWidth(Register Reg) const {
    return TRI->getRegSizeInBits(Reg, *MRI) / 32;
  }
  double getGain(ArrayRef<Register> Regs, unsigned Exchange);
  bool findChain(Chain &Regs, unsigned Exchange) const;
  bool improve(Register Reg, unsigned Limit);

  LiveIntervals *LIS = nullptr;
  LiveRegMatrix *Matrix = nullptr;
  VirtRegMap *VRM = nullptr;
  std::optional<PlacementCost> Cost;
  /// Where the search for a register goes on from.
  unsigned NextCandidate = 0;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUAssignBanks, "MyGPU assign banks")

/// The allocator's last step, which hoists spills, shrinks and splits intervals
/// without telling the matrix.
void MyGPUAssignBanks::refillMatrix() {
  for (unsigned Unit = 0, E = TRI->getNumRegUnits(); Unit != E; ++Unit)
    Matrix->getLiveUnions()[Unit].clear();
  Matrix->invalidateVirtRegs();
  for (unsigned I = 0, E = MRI->getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (!VRM->hasPhys(Reg) || MRI->reg_nodbg_empty(Reg))
      continue;
    MCRegister Assigned = VRM->getPhys(Reg);
    VRM->clearVirt(Reg);
    Matrix->assign(LIS->getInterval(Reg), Assigned);
  }
}

/// An exchange of two aligned places is the xor of their numbers. It takes each
/// register in the one to the same spot in the other.
double MyGPUAssignBanks::getGain(ArrayRef<Register> Regs, unsigned Exchange) {
  auto Apply = [&] {
    for (Register Reg : Regs)
      Cost->Places[Reg] ^= Exchange;
  };
  double Before = Cost->get(Regs);
  Apply();
  double After = Cost->get(Regs);
  Apply();
  return Before - After;
}

/// Adds to \p Regs all that must change places with the first. Fails if
/// something cannot move.
bool MyGPUAssignBanks::findChain(Chain &Regs, unsigned Exchange) const {
  constexpr unsigned MaxLength = 12;
  for (unsigned I = 0; I != Regs.size(); ++I) {
    const LiveInterval &Interval = LIS->getInterval(Regs[I]);
    const unsigned Place = Cost->Places[Regs[I]] ^ Exchange;
    MCRegister To =
        MyGPURegisterInfo::getTuple(*MRI->getRegClass(Regs[I]), Place);
    for (MCRegUnit Unit : TRI->regunits(To)) {
      for (const LiveInterval *Other :
           Matrix->query(Interval, Unit).interferingVRegs(MaxLength + 1)) {
        if (getWidth(Other->reg()) > getWidth(Regs.front()))
          return false;
        Regs.insert(Other->reg());
      }
    }
    if (Regs.size() > MaxLength || MRI->isReserved(To) ||
        Matrix->checkRegUnitInterference(Interval, To) ||
        Matrix->checkRegMaskInterference(Interval, To))
      return false;
  }
  return true;
}

bool MyGPUAssignBanks::improve(Register Reg, unsigned Limit) {
  constexpr unsigned MaxCandidates = 24;
  const unsigned Banks = ST->getProcessor().RegisterBanks;
  const unsigned From = Cost->Places[Reg], Width = getWidth(Reg);
  // An imaginary register of a bank tells whether that bank could be better.
  SmallVector<bool, 4> IsBetter;
  for (unsigned Bank = 0; Bank != Banks; ++Bank)
    IsBetter.push_back(
        Bank % Width == 0 &&
        getGain(Reg, From ^ (alignTo(Limit, Banks * Width) + Bank)) > 0);
  if (!is_contained(IsBetter, true))
    return false;

  const unsigned Places = Limit / Width;
  for (unsigned Tried = 0, Step = 0; Tried != MaxCandidates && Step != Places;
       ++Step) {
    unsigned To = NextCandidate++ % Places * Width;
    if (To == From || !IsBetter[To % Banks])
      continue;
    ++Tried;
    Chain Regs;
    Regs.insert(Reg);
    if (!findChain(Regs, From ^ To) ||
        getGain(Regs.getArrayRef(), From ^ To) <= 0)
      continue;
    for (Register Moved : Regs)
      Matrix->unassign(LIS->getInterval(Moved));
    for (Register Moved : Regs)
      Matrix->assign(
          LIS->getInterval(Moved),
          MyGPURegisterInfo::getTuple(*MRI->getRegClass(Moved),
                                      Cost->Places[Moved] ^= From ^ To));
    return true;
  }
  return false;
}

bool MyGPUAssignBanks::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || MF.getProperties().hasFailedRegAlloc())
    return false;
  LIS = &getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  Matrix = &getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
  VRM = &getAnalysis<VirtRegMapWrapperLegacy>().getVRM();
  NextCandidate = 0;
  refillMatrix();
  Cost.emplace(MF, *LIS, getAnalysis<MachineLoopInfoWrapperPass>().getLI());

  SmallVector<std::pair<double, Register>> Queue;
  unsigned Used = 0;
  for (unsigned I = 0, E = MRI->getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (!VRM->hasPhys(Reg) ||
        !MyGPURegisterInfo::isGPRClass(MRI->getRegClass(Reg)))
      continue;
    Cost->Places[Reg] = getRegisterIndex(*TRI, VRM->getPhys(Reg));
    Used = std::max(Used, Cost->Places[Reg] + getWidth(Reg));
    if (Cost->involves(Reg))
      Queue.emplace_back(0, Reg);
  }
  for (auto &[Rank, Reg] : Queue)
    Rank = -Cost->get(Reg);
  sort(Queue);

  // A few spare registers give values somewhere to go.
  const unsigned Step = ST->getProcessor().RegisterStep;
  unsigned Limit = std::min<unsigned>(
      alignTo(Used + Step / 2, Step),
      MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget);
  constexpr unsigned Rounds = 2;
  bool Changed = false;
  for (unsigned Round = 0; Round != Rounds; ++Round)
    for (Register Reg : make_second_range(Queue))
      Changed |= improve(Reg, Limit);
  Cost.reset();
  return Changed;
}
