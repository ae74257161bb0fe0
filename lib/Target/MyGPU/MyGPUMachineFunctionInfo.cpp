//===-- MyGPUMachineFunctionInfo.cpp - Per-function state -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUSubtarget.h"

using namespace llvm;

MyGPUMachineFunctionInfo::MyGPUMachineFunctionInfo(
    const Function &F, const TargetSubtargetInfo *STI)
    : RegisterBudget(
          static_cast<const MyGPUSubtarget *>(STI)->getRegisterLimit(F)) {}
