//===-- MyGPUPrepareSelection.cpp - Shape IR for SelectionDAG -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  IR that nothing else will change.
/// Leaves: no use of a kernel argument but a pointer; the others are loads from
///         the constant bank, which legalize whatever their type. No block so
///         long that selection, whose cost grows faster than a block does,
///         would crawl.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPU.h"
#include "MyGPUBoundSearches.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Pass.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

#define DEBUG_TYPE "mygpu-prepare-selection"

namespace {
class MyGPUPrepareSelection final : public FunctionPass {
public:
  static char ID;
  MyGPUPrepareSelection() : FunctionPass(ID) {}
  bool runOnFunction(Function &F) override;
};
} // namespace

char MyGPUPrepareSelection::ID;
char &llvm::MyGPUPrepareSelectionID = MyGPUPrepareSelection::ID;
INITIALIZE_PASS(MyGPUPrepareSelection, DEBUG_TYPE, "MyGPU prepare selection",
                false, false)

static bool loadKernelArguments(Function &F) {
  IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  bool Changed = false;
  for (auto [Arg, Place] : zip(F.args(), MyGPU::layoutKernelArguments(F))) {
    // A pointer stays, for what its attributes tell alias analysis.
    if (Arg.getType()->isPointerTy() || Arg.use_empty())
      continue;
    Value *Address = B.CreateIntToPtr(B.getInt64(Place.Offset),
                                      B.getPtrTy(MyGPU::BankSpace));
    LoadInst *Load = B.CreateAlignedLoad(
        Arg.getType(), Address, commonAlignment(Align(16), Place.Offset));
    Load->setMetadata(LLVMContext::MD_invariant_load,
                      MDNode::get(F.getContext(), {}));
    Arg.replaceAllUsesWith(Load);
    Changed = true;
  }
  return Changed;
}

bool MyGPUPrepareSelection::runOnFunction(Function &F) {
  bool Changed = MyGPU::isKernel(F) && loadKernelArguments(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    Changed |= MyGPU::splitLongBlock(Block);
  return Changed;
}
