//===-- MyGPUForgetDispositions.cpp - Many loops in a row -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The fault: for each expression, LLVM 22's scalar evolution keeps a list of
/// the loops and blocks that it was asked about, and searches it from the
/// start. So loop strength reduction takes quadratic time if many loops share a
/// bound. This loop pass follows it, and empties the lists after each nest.
///
/// Test: test/Workarounds/forget-dispositions.ll
///
//===----------------------------------------------------------------------===//

#include "MyGPUWorkarounds.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopPass.h"
#include "llvm/Analysis/ScalarEvolution.h"

using namespace llvm;

namespace {
struct ForgetDispositions final : LoopPass {
  static inline char ID;
  ForgetDispositions() : LoopPass(ID) {}

  StringRef getPassName() const override { return "MyGPU Forget Dispositions"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<ScalarEvolutionWrapperPass>();
    AU.setPreservesAll();
  }

  bool runOnLoop(Loop *L, LPPassManager &) override {
    if (L->isOutermost())
      getAnalysis<ScalarEvolutionWrapperPass>()
          .getSE()
          .forgetBlockAndLoopDispositions();
    return false;
  }
};
} // namespace

Pass *MyGPU::createForgetDispositionsPass() { return new ForgetDispositions(); }
