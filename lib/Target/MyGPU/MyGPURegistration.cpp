//===-- MyGPURegistration.cpp - Register the whole target -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Target.h"
#include <mutex>

void mygpu::registerTarget() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    registerMCLayer();
    LLVMInitializeMyGPUTarget();
    LLVMInitializeMyGPUAsmPrinter();
  });
}
