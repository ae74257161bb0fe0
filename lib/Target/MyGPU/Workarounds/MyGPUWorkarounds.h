//===-- MyGPUWorkarounds.h - Ways round LLVM's faults ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each file of this folder names a fault of LLVM 22 and the test that meets
/// it, so that it can go when LLVM is mended. Those that are no passes are
/// here.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_WORKAROUNDS_MYGPUWORKAROUNDS_H
#define MYGPU_LIB_TARGET_MYGPU_WORKAROUNDS_MYGPUWORKAROUNDS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"

namespace llvm::MyGPU {

/// Cuts \p Block into pieces of about -mygpu-max-block-size instructions.
/// Returns whether it was longer than that.
bool splitLongBlock(BasicBlock &Block);
/// Whether a block is so long that even the IR passes would crawl.
bool isHugeBlock(const BasicBlock &Block);

/// Adds the passes that make every cycle a natural loop.
void addFixIrreduciblePasses(FunctionPassManager &Passes);

/// A loop pass, to run with loop strength reduction.
Pass *createForgetDispositionsPass();

/// Runs LLVM's structurizer, and leaves every analysis of \p F stale.
void structurizeCFG(Function &F);

/// Builds what \p Call of llvm.ptrmask gives, or null if LLVM can take it.
Value *expandGenericPtrMask(IRBuilderBase &B, const CallBase &Call);

/// Gives the source line of \p I to the loop that LLVM has made of it. That
/// lies between \p First, where \p I was, and where it is now.
void locateExpandedAccesses(BasicBlock &First, const MemIntrinsic &I);

} // namespace llvm::MyGPU

#endif
