//===-- MyGPUMachinePass.h - What the machine passes share ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUMACHINEPASS_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUMACHINEPASS_H

#include "MyGPU.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/InitializePasses.h"

namespace llvm {

/// A machine pass, with the target's parts at hand.
class MyGPUMachinePass : public MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  virtual bool run(MachineFunction &MF) = 0;

  const MyGPUSubtarget *ST = nullptr;
  const MyGPUInstrInfo *TII = nullptr;
  const MyGPURegisterInfo *TRI = nullptr;
  MachineRegisterInfo *MRI = nullptr;

private:
  bool runOnMachineFunction(MachineFunction &MF) final {
    ST = &MF.getSubtarget<MyGPUSubtarget>();
    TII = ST->getInstrInfo();
    TRI = ST->getRegisterInfo();
    MRI = &MF.getRegInfo();
    return run(MF);
  }
};

/// A pass that rewrites SSA form, and leaves the control-flow graph alone.
class MyGPUSSAPass : public MyGPUMachinePass {
public:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }

protected:
  using MyGPUMachinePass::MyGPUMachinePass;
};

} // namespace llvm

/// Defines the ID of pass \p CLASS, and registers it under DEBUG_TYPE.
#define MYGPU_REGISTER_PASS(CLASS, DESCRIPTION)                                \
  char CLASS::ID;                                                              \
  char &llvm::CLASS##ID = CLASS::ID;                                           \
  INITIALIZE_PASS(CLASS, DEBUG_TYPE, DESCRIPTION, false, false)

#endif
