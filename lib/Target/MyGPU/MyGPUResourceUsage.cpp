//===-- MyGPUResourceUsage.cpp - What a kernel needs to run ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUResourceUsage.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMaskStack.h"
#include "MyGPURelocatable.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<unsigned> DynamicStackBytes(
    "mygpu-dynamic-stack-bytes", cl::init(DefaultDynamicStackBytes),
    cl::desc("Stack bytes to add, for each thread, to a kernel that can reach "
             "recursion or a dynamic alloca"));

/// One more than the highest register of \p RC that \p MF names.
static unsigned countRegisters(const MachineFunction &MF,
                               const TargetRegisterClass &RC) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  unsigned Count = RC.getNumRegs();
  while (Count && !MRI.isPhysRegUsed(RC.getRegister(Count - 1),
                                     /*SkipRegMaskTest=*/true))
    --Count;
  return Count;
}

static unsigned getDynamicStackBytes(const Function &Kernel) {
  return getCountAttribute(Kernel, DynamicStackAttr)
      .value_or(DynamicStackBytes);
}

static void describeLaunch(const MachineFunction &MF, MyGPUDescriptor &D) {
  const Function &Kernel = MF.getFunction();
  D.SharedBytes =
      std::max(getSharedBytes(Kernel),
               MF.getInfo<MyGPUMachineFunctionInfo>()->SharedSpillsEnd);
  D.MaxThreads = getMaxThreads(Kernel).value_or(0);
  D.MinBlocks = getMinBlocks(Kernel).value_or(0);
  BlockShape Shape = getBlockSize(Kernel).value_or(BlockShape{});
  D.BlockSizeX = Shape[0];
  D.BlockSizeY = Shape[1];
  D.BlockSizeZ = Shape[2];

  const auto &ST = MF.getSubtarget<MyGPUSubtarget>();
  if (unsigned Cap = ST.getRegisterLimit(Kernel);
      Cap < ST.getProcessor().RegistersPerThread)
    D.MaxRegisters = Cap;
  // To the linker, 0 means the default.
  if (unsigned Bytes = getDynamicStackBytes(Kernel);
      Bytes != DefaultDynamicStackBytes)
    D.DynamicStackBytes = std::max(Bytes, 1U);
}

void ResourceUsage::add(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  CallNode &Node = Functions[&F];
  if (!isKernel(F) && F.hasAddressTaken())
    Functions[nullptr].Callees.push_back(&Node);

  const auto &ST = MF.getSubtarget<MyGPUSubtarget>();
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  MyGPUDescriptor &Own = Node.Own;
  Own.Registers = countRegisters(MF, GPR32RegClass);
  Own.UniformRegisters = countRegisters(MF, UGPR32RegClass);
  Own.StackBytes = ST.getFrameLowering()->getFrameBytes(MF);
  Own.StackIsEstimate = MFI.hasVarSizedObjects();
  Own.MaskStackDepth = MaskStack(MF).getMaxDepth();
  Own.SharedAlignment = getCountAttribute(F, SharedAlignmentAttr).value_or(0);
  if (!ST.getProcessor().HasMaskStack) {
    Own.NeverPolls = F.hasFnAttribute(NeverWaitsAttr) ||
                     F.hasFnAttribute(WaitsOnlyElsewhereAttr);
    Own.NeedsLockstep = F.hasFnAttribute(ReadsLockstepAttr);
    Own.KeepsLockstep = isFlagSet(*F.getParent(), LockstepCalleesFlag);
  }
  for (int FI = 0; FI != MFI.getObjectIndexEnd(); ++FI)
    if (MFI.isSpillSlotObjectIndex(FI) && !MFI.isDeadObjectIndex(FI))
      Own.SpillBytes += MFI.getObjectSize(FI);
  if (isKernel(F))
    describeLaunch(MF, Own);

  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (MI.getOpcode() == CALL)
        Node.Callees.push_back(
            &Functions[cast<Function>(MI.getOperand(1).getGlobal())]);
      else if (MI.getOpcode() == CALL_INDIRECT)
        Node.Callees.push_back(&Functions[nullptr]);
    }
  }
}

MyGPUDescriptor ResourceUsage::describe(const Function &Kernel,
                                        const Processor &CPU) {
  MyGPUDescriptor D = Gatherer.describe(Functions.at(&Kernel),
                                        getDynamicStackBytes(Kernel), CPU);
  clearLinkerFields(D);
  return D;
}
