//===-- MyGPUPackRegisters.cpp - Allocate without splitting ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  live intervals, with predicates and barriers already allocated.
/// Leaves: every per-thread register assigned, or else none. Then the greedy
///         allocator must split and spill, and one register is held back from
///         it if the spills can go to shared memory.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUPacker.h"
#include "MyGPUSpillToShared.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-pack-registers"

namespace {
class MyGPUPackRegisters final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUPackRegisters() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUPackRegisters, "MyGPU pack registers")

bool MyGPUPackRegisters::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !canPack(MF))
    return false;
  LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  std::optional<std::vector<Placement>> Packed = packRegisters(
      MF, LIS, MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget);
  if (!Packed)
    return reserveSharedSpillBase(MF);

  LiveRegMatrix &Matrix = getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
  for (auto [Reg, Index] : *Packed)
    Matrix.assign(LIS.getInterval(Reg),
                  MyGPURegisterInfo::getTuple(*MRI->getRegClass(Reg), Index));
  return true;
}
