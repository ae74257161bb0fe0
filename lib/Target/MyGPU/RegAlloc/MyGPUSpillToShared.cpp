//===-- MyGPUSpillToShared.cpp - Spill to idle shared memory --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A private spill competes for L1, and what it evicts or writes back costs
/// DRAM bandwidth. A kernel that is short of registers often leaves shared
/// memory unused, and that costs nothing up to the point where a block fewer
/// would fit.
///
/// Needs:  physical registers, frame indices, and a base register reserved.
/// Leaves: the busiest spill slots in a row of shared memory for each thread.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSpillToShared.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-spill-to-shared"

static cl::opt<bool> Enabled("mygpu-shared-spills", cl::Hidden, cl::init(true),
                             cl::desc("Spill to idle shared memory"));

namespace {

constexpr unsigned WidestSlot = 16;

struct Slot {
  SmallVector<MachineInstr *> Accesses;
  double Runs = 0;
};

class MyGPUSpillToShared final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUSpillToShared() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.addRequired<MachineOptimizationRemarkEmitterPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  SmallVector<std::pair<int, Slot>, 0> findSlots(MachineFunction &MF) const;
  void setBase(MachineFunction &MF, MCRegister Base, unsigned RowBytes) const;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUSpillToShared, "MyGPU spill to shared memory")

static unsigned getFirstRow(const Function &F) {
  return alignTo(getSharedBytes(F), WidestSlot);
}

static bool takesSharedMemoryAtLaunch(const Function &Kernel) {
  auto IsShared = [](const Value &V) {
    return V.getType()->isPointerTy() &&
           V.getType()->getPointerAddressSpace() == SharedSpace;
  };
  return any_of(Kernel.args(), IsShared) ||
         any_of(Kernel.getParent()->globals(), [&](const GlobalVariable &GV) {
           return GV.isDeclaration() && IsShared(GV);
         });
}

/// The bytes that each thread can have at no cost in resident blocks.
static unsigned getSpareBytes(const MachineFunction &MF, unsigned Registers) {
  const Function &F = MF.getFunction();
  std::optional<unsigned> Threads = getMaxThreads(F);
  if (!isKernel(F) || !Threads || takesSharedMemoryAtLaunch(F))
    return 0;
  const Processor &Proc = MF.getSubtarget<MyGPUSubtarget>().getProcessor();
  unsigned Blocks =
      Proc.getResidentBlocks(*Threads, Registers, getSharedBytes(F));
  unsigned Most =
      Blocks ? alignDown(Proc.SharedBytesPerSM / Blocks, Proc.SharedStep) : 0;
  return (Most - std::min(Most, getFirstRow(F))) / *Threads;
}

bool MyGPU::reserveSharedSpillBase(MachineFunction &MF) {
  auto &Info = *MF.getInfo<MyGPUMachineFunctionInfo>();
  // The base displaces a value, and may break up a quad.
  if (!Enabled || Info.RegisterBudget <= ConventionRegisters ||
      getSpareBytes(MF, Info.RegisterBudget) < 2 * WidestSlot)
    return false;
  Info.SharedSpillBase = GPR32RegClass.getRegister(--Info.RegisterBudget);
  MF.getRegInfo().freezeReservedRegs();
  return true;
}

/// Busiest first.
SmallVector<std::pair<int, Slot>, 0>
MyGPUSpillToShared::findSlots(MachineFunction &MF) const {
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  MapVector<int, Slot> Slots;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      int FI = 0;
      if (!TII->isLoadFromStackSlot(MI, FI) && !TII->isStoreToStackSlot(MI, FI))
        continue;
      Slots[FI].Accesses.push_back(&MI);
      Slots[FI].Runs += estimateRuns(Loops.getLoopDepth(&MBB));
    }
  }
  SmallVector<std::pair<int, Slot>, 0> Ranked = Slots.takeVector();
  sort(Ranked, [](const auto &A, const auto &B) {
    return std::pair(-A.second.Runs, A.first) <
           std::pair(-B.second.Runs, B.first);
  });
  return Ranked;
}

/// Points \p Base at the thread's row. Every register is free at the start.
void MyGPUSpillToShared::setBase(MachineFunction &MF, MCRegister Base,
                                 unsigned RowBytes) const {
  MachineBasicBlock::iterator At = MF.front().begin();
  auto Emit = [&](unsigned Opcode, Register Result,
                  ArrayRef<MachineOperand> Sources) {
    TII->build(MF.front(), At, DebugLoc(), Opcode, Result, Sources);
  };
  std::optional<BlockShape> Shape = getBlockSize(MF.getFunction());
  unsigned Axis = 2;
  while (Axis && Shape && (*Shape)[Axis] == 1)
    --Axis;
  Emit(S2R, Base, imm(ThreadIdX + Axis));
  while (Axis--) {
    Emit(S2R, R0, imm(ThreadIdX + Axis));
    Emit(IMAD, Base,
         {use(Base), bank(BlockSizeX + Axis * sizeof(uint32_t)), use(R0)});
  }
  Emit(IMUL, Base, {use(Base), imm(RowBytes)});
}

static unsigned getSharedOpcode(const MachineInstr &Spill) {
  switch (Spill.getOpcode()) {
  case LDP_B32:
    return LDS_B32;
  case LDP_B64:
    return LDS_B64;
  case LDP_B128:
    return LDS_B128;
  case STP_B32:
    return STS_B32;
  case STP_B64:
    return STS_B64;
  default:
    return STS_B128;
  }
}

/// Rows of an odd number of their widest slot spread a warp over the banks.
static unsigned getRowBytes(unsigned Bytes, unsigned Widest) {
  return (divideCeil(Bytes, Widest) | 1) * Widest;
}

bool MyGPUSpillToShared::run(MachineFunction &MF) {
  auto &Info = *MF.getInfo<MyGPUMachineFunctionInfo>();
  if (!Info.SharedSpillBase || MF.getProperties().hasFailedRegAlloc())
    return false;
  MachineFrameInfo &Frame = MF.getFrameInfo();
  const Function &F = MF.getFunction();
  const unsigned Spare = getSpareBytes(MF, Info.RegisterBudget + 1);

  SmallVector<std::pair<int, Slot>, 0> Chosen;
  unsigned Bytes = 0, Widest = 0;
  for (auto &[FI, S] : findSlots(MF)) {
    unsigned Size = Frame.getObjectSize(FI);
    if (getRowBytes(Bytes + Size, std::max(Widest, Size)) > Spare)
      continue;
    Bytes += Size;
    Widest = std::max(Widest, Size);
    Chosen.emplace_back(FI, std::move(S));
  }
  if (Chosen.empty())
    return false;

  // With the widest first, each is aligned.
  sort(Chosen, [&](const auto &A, const auto &B) {
    return std::pair(-Frame.getObjectSize(A.first), A.first) <
           std::pair(-Frame.getObjectSize(B.first), B.first);
  });
  unsigned Offset = getFirstRow(F);
  for (auto &[FI, S] : Chosen) {
    for (MachineInstr *MI : S.Accesses) {
      MI->setDesc(TII->get(getSharedOpcode(*MI)));
      unsigned Address = getNamedOperandIdx(MI->getOpcode(), OpName::addr);
      MI->getOperand(Address + AddressBase)
          .ChangeToRegister(Info.SharedSpillBase, /*isDef=*/false);
      MI->getOperand(Address + AddressOffset).setImm(Offset);
    }
    Offset += Frame.getObjectSize(FI);
    Frame.RemoveStackObject(FI);
  }

  const unsigned RowBytes = getRowBytes(Bytes, Widest);
  setBase(MF, Info.SharedSpillBase, RowBytes);
  Info.SharedSpillBytes = Bytes;
  Info.SharedSpillsEnd = getFirstRow(F) + RowBytes * *getMaxThreads(F);
  getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE().emit([&] {
    return MachineOptimizationRemarkAnalysis(DEBUG_TYPE, "Spilled",
                                             F.getSubprogram(), &MF.front())
           << ore::NV("Bytes", Bytes)
           << " bytes of each thread's spills go to idle shared memory";
  });
  return true;
}
