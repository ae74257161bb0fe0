//===-- MyGPUResourceUsage.cpp - What a kernel needs to run ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUResourceUsage.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMaskStack.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<unsigned> DynamicStackBytes(
    "mygpu-dynamic-stack-bytes", cl::init(16 * 1024),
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

void ResourceUsage::add(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (!isKernel(F) && F.hasAddressTaken())
    Functions[nullptr].Callees.insert(&F);

  const auto &ST = MF.getSubtarget<MyGPUSubtarget>();
  MostFrames = ST.getProcessor().PrivateBytesPerThread /
               ST.getFrameLowering()->getStackAlign().value();

  FunctionInfo &Info = Functions[&F];
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  Usage &Own = Info.Own;
  Own.Registers = countRegisters(MF, GPR32RegClass);
  Own.UniformRegisters = countRegisters(MF, UGPR32RegClass);
  Own.StackBytes = ST.getFrameLowering()->getFrameBytes(MF);
  Own.StackIsEstimate = MFI.hasVarSizedObjects();
  Own.Regions = Own.RegionsPerFrame = MaskStack(MF).getMaxDepth();
  const auto &Spills = *MF.getInfo<MyGPUMachineFunctionInfo>();
  Own.SharedBytes = std::max(getSharedBytes(F), Spills.SharedSpillsEnd);
  for (int FI = 0; FI != MFI.getObjectIndexEnd(); ++FI)
    if (MFI.isSpillSlotObjectIndex(FI) && !MFI.isDeadObjectIndex(FI))
      Own.SpillBytes += MFI.getObjectSize(FI);

  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (MI.getOpcode() == CALL)
        Info.Callees.insert(cast<Function>(MI.getOperand(1).getGlobal()));
      else if (MI.getOpcode() == CALL_INDIRECT)
        Info.Callees.insert(nullptr);
    }
  }
}

/// Inside a cycle of calls the total is only of what has not been seen yet. The
/// kernel's total still covers everything.
ResourceUsage::Usage ResourceUsage::getTotal(const Function *F,
                                             Totals &Known) const {
  auto [Entry, IsNew] = Known.try_emplace(F);
  if (!IsNew) {
    Usage Recursion;
    Recursion.StackIsEstimate = Recursion.Recurses = true;
    return Entry->second.value_or(Recursion);
  }
  auto Info = Functions.find(F);
  if (Info == Functions.end())
    return Known[F].emplace();

  const Usage &Own = Info->second.Own;
  Usage Total = Own;
  for (const Function *Callee : Info->second.Callees) {
    Usage Called = getTotal(Callee, Known);
    Total.Registers = std::max(Total.Registers, Called.Registers);
    Total.UniformRegisters =
        std::max(Total.UniformRegisters, Called.UniformRegisters);
    Total.StackBytes =
        std::max(Total.StackBytes, Own.StackBytes + Called.StackBytes);
    Total.SpillBytes =
        std::max(Total.SpillBytes, Own.SpillBytes + Called.SpillBytes);
    Total.StackIsEstimate |= Called.StackIsEstimate;
    Total.Recurses |= Called.Recurses;
    Total.Regions = std::max(Total.Regions, Own.Regions + Called.Regions);
    Total.RegionsPerFrame =
        std::max(Total.RegionsPerFrame, Called.RegionsPerFrame);
  }
  return Known[F].emplace(Total);
}

MyGPUDescriptor ResourceUsage::describe(const Function &Kernel) const {
  Totals Known;
  Usage Total = getTotal(&Kernel, Known);
  if (Total.StackIsEstimate)
    Total.StackBytes +=
        getCountAttribute(Kernel, DynamicStackAttr).value_or(DynamicStackBytes);

  // A launch may enlarge the stack, but each frame in a cycle takes some of it.
  if (Total.Recurses)
    Total.Regions += Total.RegionsPerFrame * MostFrames;

  MyGPUDescriptor D = {};
  D.MaskStackDepth = std::min<uint64_t>(Total.Regions, UINT32_MAX);
  D.Registers = Total.Registers;
  D.UniformRegisters = Total.UniformRegisters;
  // Too much is still too much, and is refused with the limit.
  D.StackBytes = std::min<uint64_t>(Total.StackBytes, UINT32_MAX);
  D.SpillBytes = Total.SpillBytes;
  D.StackIsEstimate = Total.StackIsEstimate;
  D.SharedBytes = Total.SharedBytes;
  D.MaxThreads = getMaxThreads(Kernel).value_or(0);
  D.MinBlocks = getMinBlocks(Kernel).value_or(0);
  BlockShape Shape = getBlockSize(Kernel).value_or(BlockShape{});
  D.BlockSizeX = Shape[0];
  D.BlockSizeY = Shape[1];
  D.BlockSizeZ = Shape[2];
  return D;
}
