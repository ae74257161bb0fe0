//===-- MyGPUAssignBanks.cpp - Move registers out of bank conflicts -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Steering the allocator toward a bank would scatter values, and so cause
/// spills. This pass lets it finish, and then improves on the result. A value
/// moves to a register of another bank; whatever is in its way there takes its
/// old register, and so on, until the two registers hold no clash. Such an
/// exchange is always valid, and is kept if it saves cycles on the issue port.
///
/// Needs:  all registers assigned, and not yet rewritten.
/// Leaves: the same code, with no more spills and within the same budget.
///
//===----------------------------------------------------------------------===//

#include "MyGPUBanks.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-assign-banks"

namespace {

/// A register that an instruction reads from a bank.
struct BankRead {
  Register Reg;
  unsigned Word;
  bool operator==(const BankRead &Other) const {
    return Reg == Other.Reg && Word == Other.Word;
  }
};

/// An instruction whose cost depends on where its registers are.
struct Reader {
  double Runs;
  SmallVector<BankRead, 3> Reads;
  /// If so, it is free when its two registers are one.
  bool IsCopy;
};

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
  void collectReaders(MachineFunction &MF);
  unsigned getIndex(Register Reg) const;
  double getCost(ArrayRef<Register> Regs) const;
  double getGain(ArrayRef<Register> Regs, unsigned A, unsigned B);
  bool findChain(Chain &Regs, unsigned A, unsigned B) const;
  bool improve(Register Reg, unsigned Limit);

  LiveIntervals *LIS = nullptr;
  LiveRegMatrix *Matrix = nullptr;
  VirtRegMap *VRM = nullptr;
  std::vector<Reader> Readers;
  IndexedMap<SmallVector<unsigned, 2>, VirtReg2IndexFunctor> ReadersOf;
  /// The number of each virtual register's first word.
  IndexedMap<unsigned, VirtReg2IndexFunctor> Indices;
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

void MyGPUAssignBanks::collectReaders(MachineFunction &MF) {
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  for (const MachineBasicBlock &MBB : MF) {
    const MachineInstr *Previous = nullptr;
    for (const MachineInstr &MI : MBB) {
      Reader R = {estimateRuns(Loops.getLoopDepth(&MBB)), {}, MI.isCopy()};
      auto Add = [&](const MachineOperand &MO, unsigned Word) {
        BankRead Read = {MO.getReg(), TRI->getFirstWord(MO.getSubReg()) + Word};
        if (!is_contained(R.Reads, Read))
          R.Reads.push_back(Read);
      };
      if (MI.isCopy()) {
        Add(MI.getOperand(0), 0);
        Add(MI.getOperand(1), 0);
      } else if (TII->readsThroughBanks(MI)) {
        unsigned Free = Previous ? getReusableSlots(*Previous, MI) : 0;
        for (unsigned Slot = 0; Slot != ControlCode::NumReuseSlots; ++Slot)
          if (const MachineOperand *MO = getBankedSource(MI, Slot);
              MO && !(Free & 1U << Slot))
            for (unsigned Word = 0; Word != TRI->countWords(*MO); ++Word)
              Add(*MO, Word);
        Previous = &MI;
      }
      if (R.Reads.size() < 2)
        continue;
      for (const BankRead &Read : R.Reads)
        if (Read.Reg.isVirtual())
          ReadersOf[Read.Reg].push_back(Readers.size());
      Readers.push_back(std::move(R));
    }
  }
}

unsigned MyGPUAssignBanks::getIndex(Register Reg) const {
  return Reg.isVirtual() ? Indices[Reg] : getRegisterIndex(*TRI, Reg);
}

/// The cycles on the issue port of all that reads \p Regs.
double MyGPUAssignBanks::getCost(ArrayRef<Register> Regs) const {
  const unsigned Banks = ST->getProcessor().RegisterBanks;
  SmallDenseSet<unsigned, 16> Counted;
  double Cost = 0;
  for (Register Reg : Regs) {
    for (unsigned Index : ReadersOf[Reg]) {
      if (Regs.size() > 1 && !Counted.insert(Index).second)
        continue;
      const Reader &R = Readers[Index];
      auto Place = [&](const BankRead &Read) {
        return getIndex(Read.Reg) + Read.Word;
      };
      if (R.IsCopy) {
        Cost += Place(R.Reads[0]) == Place(R.Reads[1]) ? 0 : 2 * R.Runs;
        continue;
      }
      SmallVector<unsigned, 4> Reads(Banks);
      for (const BankRead &Read : R.Reads)
        ++Reads[Place(Read) % Banks];
      Cost += R.Runs * *max_element(Reads);
    }
  }
  return Cost;
}

/// What is saved if those of \p Regs in register \p A go to \p B, and the
/// reverse.
double MyGPUAssignBanks::getGain(ArrayRef<Register> Regs, unsigned A,
                                 unsigned B) {
  auto Exchange = [&] {
    for (Register Reg : Regs)
      Indices[Reg] ^= A ^ B;
  };
  double Before = getCost(Regs);
  Exchange();
  double After = getCost(Regs);
  Exchange();
  return Before - After;
}

/// Adds to \p Regs all that must change places with them. Fails if something
/// cannot move.
bool MyGPUAssignBanks::findChain(Chain &Regs, unsigned A, unsigned B) const {
  constexpr unsigned MaxLength = 12;
  for (unsigned I = 0; I != Regs.size(); ++I) {
    const LiveInterval &Interval = LIS->getInterval(Regs[I]);
    MCRegister To = GPR32RegClass.getRegister(Indices[Regs[I]] ^ A ^ B);
    LiveIntervalUnion::Query &Query =
        Matrix->query(Interval, *TRI->regunits(To).begin());
    for (const LiveInterval *Other : Query.interferingVRegs(MaxLength + 1)) {
      if (MRI->getRegClass(Other->reg()) != &GPR32RegClass)
        return false;
      Regs.insert(Other->reg());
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
  const unsigned From = Indices[Reg];
  // Any register of a bank tells whether that bank is better.
  SmallVector<bool, 4> IsBetter;
  for (unsigned Bank = 0; Bank != Banks; ++Bank)
    IsBetter.push_back(Bank != From % Banks &&
                       getGain(Reg, From, alignTo(Limit, Banks) + Bank) > 0);
  if (!is_contained(IsBetter, true))
    return false;

  for (unsigned Tried = 0, Step = 0; Tried != MaxCandidates && Step != Limit;
       ++Step) {
    unsigned To = NextCandidate++ % Limit;
    if (!IsBetter[To % Banks])
      continue;
    ++Tried;
    Chain Regs;
    Regs.insert(Reg);
    if (!findChain(Regs, From, To) ||
        getGain(Regs.getArrayRef(), From, To) <= 0)
      continue;
    for (Register Moved : Regs)
      Matrix->unassign(LIS->getInterval(Moved));
    for (Register Moved : Regs)
      Matrix->assign(LIS->getInterval(Moved),
                     GPR32RegClass.getRegister(Indices[Moved] ^= From ^ To));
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
  Readers.clear();
  ReadersOf.clear();
  ReadersOf.resize(MRI->getNumVirtRegs());
  Indices.resize(MRI->getNumVirtRegs());
  NextCandidate = 0;
  refillMatrix();
  collectReaders(MF);

  SmallVector<std::pair<double, Register>> Singles;
  unsigned Used = 0;
  for (unsigned I = 0, E = MRI->getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    Indices[Reg] =
        VRM->hasPhys(Reg) ? getRegisterIndex(*TRI, VRM->getPhys(Reg)) : 0;
    if (VRM->hasPhys(Reg) &&
        MyGPURegisterInfo::isGPRClass(MRI->getRegClass(Reg)))
      Used = std::max<unsigned>(
          Used, Indices[Reg] + TRI->getRegSizeInBits(Reg, *MRI) / 32);
  }
  for (unsigned I = 0, E = MRI->getNumVirtRegs(); I != E; ++I)
    if (Register Reg = Register::index2VirtReg(I);
        !ReadersOf[Reg].empty() && VRM->hasPhys(Reg) &&
        MRI->getRegClass(Reg) == &GPR32RegClass)
      Singles.emplace_back(-getCost(Reg), Reg);
  sort(Singles);

  // A few spare registers give values somewhere to go.
  const unsigned Step = ST->getProcessor().RegisterStep;
  unsigned Limit = std::min<unsigned>(
      alignTo(Used + Step / 2, Step),
      MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget);
  constexpr unsigned Rounds = 2;
  bool Changed = false;
  for (unsigned Round = 0; Round != Rounds; ++Round)
    for (Register Reg : make_second_range(Singles))
      Changed |= improve(Reg, Limit);
  return Changed;
}
