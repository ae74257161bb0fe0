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
///         would crawl, and no join of values from very many blocks.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPU.h"
#include "MyGPUDebugValues.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "Workarounds/MyGPUWorkarounds.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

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

/// Gives each access in the pieces [Begin, End) of a block its constant offset
/// back, where a cut has parted the two.
static void repeatOffsets(Function::iterator Begin, Function::iterator End) {
  for (BasicBlock &Piece : make_range(Begin, End)) {
    for (Instruction &Access : Piece) {
      auto *Address = dyn_cast_if_present<GetElementPtrInst>(
          getLoadStorePointerOperand(&Access));
      if (!Address || Address->getParent() == &Piece ||
          !Address->hasAllConstantIndices())
        continue;
      Instruction *Copy = Address->clone();
      Copy->setDebugLoc(Access.getDebugLoc());
      Copy->insertBefore(Access.getIterator());
      Access.replaceUsesOfWith(Address, Copy);
      if (Address->use_empty())
        Address->eraseFromParent();
    }
  }
}

/// Several machine passes look at all the ways into a join once for each of
/// them. A join of very many becomes a tree of smaller ones.
static bool splitWideJoin(BasicBlock &Join) {
  // Chosen: beyond the switches that people write.
  constexpr unsigned MaxWays = 256;
  if (!Join.hasNPredecessorsOrMore(MaxWays + 1) || Join.phis().empty())
    return false;
  SmallSetVector<BasicBlock *, 16> Ways(from_range, predecessors(&Join));
  for (ArrayRef<BasicBlock *> Rest = Ways.getArrayRef(); Rest.size() > MaxWays;
       Rest = Rest.drop_front(MaxWays))
    SplitBlockPredecessors(&Join, Rest.take_front(MaxWays), ".part");
  return Ways.size() > MaxWays;
}

bool MyGPU::prepareSelection(Function &F, FunctionAnalysisManager &Analyses,
                             const TargetMachine &TM) {
  MyGPU::prepareDebugValues(F, TM);
  bool Changed = MyGPU::isKernel(F) && loadKernelArguments(F);
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (BasicBlock &Block : make_early_inc_range(F)) {
    Changed |= splitWideJoin(Block);
    // Nothing is scheduled across a cut, so a loop is worth more time.
    if (Loops.getLoopFor(&Block) && !MyGPU::isHugeBlock(Block))
      continue;
    Function::iterator End = std::next(Block.getIterator());
    if (MyGPU::splitLongBlock(Block)) {
      repeatOffsets(std::next(Block.getIterator()), End);
      Changed = true;
    }
  }
  return Changed;
}
