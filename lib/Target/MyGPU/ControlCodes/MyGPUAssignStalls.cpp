//===-- MyGPUAssignStalls.cpp - Cover fixed latencies ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  physical registers, the final instruction order, and scoreboards.
/// Leaves: a stall count on every instruction. On every path, the counts from
///         a fixed-latency write to the next access add up to what that access
///         needs. A nop follows where one count cannot hold enough.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "MyGPURegisterAccess.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-assign-stalls"

namespace {

struct Instr {
  explicit Instr(MachineInstr &MI) : MI(&MI), Access(MI) {}

  MachineInstr *MI;
  RegisterAccess Access;
  int Stall = 1;
};

class MyGPUAssignStalls final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUAssignStalls() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  int getRequiredDistance(const Instr &Writer, const Instr &Later) const;
  int getShortfall(ArrayRef<Instr> Before, const Instr &Later, int Gap) const;
  void coverEdge(MutableArrayRef<Instr> Before, MachineBasicBlock &Start);
  void coverSuccessors(MachineBasicBlock &MBB);
  void commit(MachineBasicBlock &MBB);

  std::vector<Instr> &get(const MachineBasicBlock &MBB) {
    return Blocks[MBB.getNumber()];
  }
  std::vector<std::vector<Instr>> Blocks;
  /// No fixed latency is longer than this.
  int Horizon = 0;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUAssignStalls, "MyGPU assign stall counts")

static MachineBasicBlock *getFallThrough(MachineBasicBlock &MBB) {
  return MBB.getFallThrough(/*JumpToFallThrough=*/false);
}

int MyGPUAssignStalls::getRequiredDistance(const Instr &Writer,
                                           const Instr &Later) const {
  const RegUnitList &Written = Writer.Access.Writes;
  if (Written.empty())
    return 0;
  const Processor &Proc = ST->getProcessor();
  const Timing &First = TII->getTiming(*Writer.MI);
  if (First.Scoreboarded)
    return 0;

  if (leavesFunction(*Later.MI))
    return Proc.getSafeLatency(First, writesPredicate(Writer.MI->getDesc()));
  if (Written.overlaps(Later.Access.Reads))
    return TII->getReadLatency(*Writer.MI, *Later.MI,
                               Written.overlaps(Later.Access.GuardReads));
  if (Written.overlaps(Later.Access.Writes)) {
    // The second write must land last.
    const Timing &Second = TII->getTiming(*Later.MI);
    unsigned Soonest =
        Second.Scoreboarded ? Proc.SourceReadLatency : Second.Latency;
    return static_cast<int>(First.Latency + 1) - static_cast<int>(Soonest);
  }
  return 0;
}

/// How many cycles too early \p Later is, if it issues \p Gap cycles after the
/// last stall of \p Before ends.
int MyGPUAssignStalls::getShortfall(ArrayRef<Instr> Before, const Instr &Later,
                                    int Gap) const {
  int Shortfall = 0;
  for (const Instr &Writer : reverse(Before)) {
    Gap += Writer.Stall;
    if (Gap >= Horizon)
      break;
    Shortfall = std::max(Shortfall, getRequiredDistance(Writer, Later) - Gap);
  }
  return Shortfall;
}

/// Lengthens the last stall of \p Before to cover what may follow it from
/// \p Start on. Counts only ever grow, so those that this relies on stay good.
void MyGPUAssignStalls::coverEdge(MutableArrayRef<Instr> Before,
                                  MachineBasicBlock &Start) {
  SmallDenseMap<MachineBasicBlock *, int, 8> SoonestEntry;
  SmallVector<std::pair<MachineBasicBlock *, int>> Work = {{&Start, 0}};
  while (!Work.empty()) {
    auto [Block, Gap] = Work.pop_back_val();
    auto [Entry, IsNew] = SoonestEntry.try_emplace(Block, Gap);
    if (Gap >= Horizon || (!IsNew && Entry->second <= Gap))
      continue;
    Entry->second = Gap;
    for (const Instr &Later : get(*Block)) {
      if (Gap >= Horizon)
        break;
      Before.back().Stall += getShortfall(Before, Later, Gap);
      Gap += Later.Stall;
      if (Later.MI->isBranch())
        Work.emplace_back(Later.MI->getOperand(0).getMBB(), Gap);
    }
    if (MachineBasicBlock *Next = getFallThrough(*Block))
      Work.emplace_back(Next, Gap);
  }
}

void MyGPUAssignStalls::coverSuccessors(MachineBasicBlock &MBB) {
  MutableArrayRef<Instr> Instrs = get(MBB);
  for (auto [Index, I] : enumerate(Instrs))
    if (I.MI->isBranch())
      coverEdge(Instrs.take_front(Index + 1), *I.MI->getOperand(0).getMBB());
  if (MachineBasicBlock *Next = getFallThrough(MBB); Next && !Instrs.empty())
    coverEdge(Instrs, *Next);
}

void MyGPUAssignStalls::commit(MachineBasicBlock &MBB) {
  constexpr int MaxStall = ControlCode::MaxStall;
  auto SetStall = [](MachineInstr &MI, int Stall) {
    ControlCode Code = MyGPUInstrInfo::getControlCode(MI);
    Code.Stall = Stall;
    MyGPUInstrInfo::setControlCode(MI, Code);
  };
  for (const Instr &I : get(MBB)) {
    if (I.MI->isInlineAsm())
      continue;
    SetStall(*I.MI, std::min(I.Stall, MaxStall));
    // Nothing may follow a branch, but waiting before it does as well.
    MachineBasicBlock::iterator At = I.MI->isTerminator()
                                         ? MBB.getFirstTerminator()
                                         : std::next(I.MI->getIterator());
    for (int Left = I.Stall - MaxStall; Left > 0; Left -= MaxStall)
      SetStall(*TII->build(MBB, At, I.MI->getDebugLoc(), NOP, {}, {}),
               std::min(Left, MaxStall));
  }
}

bool MyGPUAssignStalls::run(MachineFunction &MF) {
  const Processor &Proc = ST->getProcessor();
  Horizon = 0;
  for (const Timing &T : Proc.Timings)
    if (!T.Scoreboarded)
      Horizon = std::max<int>(Horizon,
                              Proc.getSafeLatency(T, /*WritesPredicate=*/true));

  Blocks.assign(MF.getNumBlockIDs(), {});
  for (MachineBasicBlock &MBB : MF) {
    std::vector<Instr> &Instrs = get(MBB);
    for (MachineInstr &MI : MBB) {
      if (emitsNothing(MI))
        continue;
      Instr Next(MI);
      // The callee may read the return address at once.
      if (MI.isCall())
        Next.Stall = TII->getTiming(MI).Latency;
      if (!Instrs.empty())
        Instrs.back().Stall += getShortfall(Instrs, Next, 0);
      Instrs.push_back(std::move(Next));
    }
  }
  for (MachineBasicBlock &MBB : MF)
    coverSuccessors(MBB);
  for (MachineBasicBlock &MBB : MF)
    commit(MBB);
  Blocks.clear();
  return true;
}
