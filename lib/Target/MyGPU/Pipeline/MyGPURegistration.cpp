//===-- MyGPURegistration.cpp - Register the whole target -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPassAdaptors.h"
#include "MyGPUTargetMachine.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/MC/TargetRegistry.h"
#include <mutex>

using namespace llvm;
using namespace llvm::MyGPU;

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT void LLVMInitializeMyGPUTarget() {
  RegisterTargetMachine<MyGPUTargetMachine> X(getTheMyGPUTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
#define MYGPU_MODULE_PASS(NAME, FUNCTION, ...)                                 \
  LegacyPass<FUNCTION>::initialize(Registry);
#define MYGPU_FUNCTION_PASS(NAME, FUNCTION, ...)                               \
  LegacyPass<FUNCTION>::initialize(Registry);
#define MYGPU_MACHINE_PASS(CLASS) initialize##CLASS##Pass(Registry);
#include "MyGPUPasses.def"
}

void mygpu::registerTarget() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    registerMCLayer();
    LLVMInitializeMyGPUTarget();
    LLVMInitializeMyGPUAsmPrinter();
  });
}
