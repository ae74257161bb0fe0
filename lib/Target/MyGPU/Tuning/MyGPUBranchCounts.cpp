//===-- MyGPUBranchCounts.cpp - Measure branches, and weigh them ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Machine code cannot be traced back to the IR's branches: short ones become
/// guards, and blocks are merged. So one build counts, with a counter on each
/// edge, and another takes the counts as weights. Both do it at the same point
/// of the pipeline, and a hash of the function shows that they saw the same IR.
///
/// Time goes by warps, not by threads. A warp that splits counts for each way
/// that it takes, except one on which its lanes will only wait for the others:
///
///   if (lane == 0) f();                  // f runs every time, not 1 in 32
///   for (i = 0; i <= lane; ++i) g();     // 32 trips and one exit, not 32
///
/// Needs:  the control flow that selection will see.
/// Leaves: weights on each branch that was reached, or a warning.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUTuningFile.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<std::string>
    CountedKernel("mygpu-count-branches-of", cl::Hidden,
                  cl::value_desc("kernel"),
                  cl::desc("Make this kernel count which ways its warps go"));

static SmallVector<Instruction *> findBranches(Function &F) {
  SmallVector<Instruction *> Branches;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (Instruction *Last = Block->getTerminator();
        isa<BranchInst, SwitchInst>(Last) && Last->getNumSuccessors() > 1)
      Branches.push_back(Last);
  return Branches;
}

static BranchCounts getLayout(Function &F, ArrayRef<Instruction *> Branches) {
  BranchCounts Zeros = {StructuralHash(F, /*DetailedHash=*/true)};
  for (const Instruction *Branch : Branches)
    Zeros.Branches.emplace_back(Branch->getNumSuccessors());
  return Zeros;
}

static bool haveSameLayout(const BranchCounts &A, const BranchCounts &B) {
  return A.Code == B.Code &&
         llvm::equal(A.Branches, B.Branches, [](const auto &X, const auto &Y) {
           return X.size() == Y.size();
         });
}

bool MyGPU::applyCounts(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : M) {
    Attribute Text = F.getFnAttribute(BranchCountsAttr);
    if (!Text.isValid() || F.isDeclaration())
      continue;
    Expected<BranchCounts> Counts =
        BranchCounts::parse(Text.getValueAsString());
    if (!Counts) {
      refuse(F,
             "\"" + BranchCountsAttr + "\": " + toString(Counts.takeError()));
      return true;
    }
    F.removeFnAttr(BranchCountsAttr);
    Changed = true;

    SmallVector<Instruction *> Branches = findBranches(F);
    if (!haveSameLayout(*Counts, getLayout(F, Branches))) {
      M.getContext().diagnose(DiagnosticInfoGeneric(
          "the tuning of '" + F.getName() +
              "': 'counts' is not used, since the source, the options or the "
              "compiler have changed; search again",
          DS_Warning));
      continue;
    }
    for (auto [Branch, Ways] : zip(Branches, Counts->Branches))
      if (*max_element(Ways))
        setFittedBranchWeights(*Branch, Ways, /*IsExpected=*/false);
  }
  return Changed;
}

/// For each edge in turn, whether it leaves a loop or goes straight to the
/// join.
static SmallVector<bool> findIdleEdges(Function &F,
                                       ArrayRef<Instruction *> Branches) {
  DominatorTree Dominators(F);
  PostDominatorTree Joins(F);
  LoopInfo Loops(Dominators);
  SmallVector<bool> IsIdle;
  for (Instruction *Branch : Branches) {
    BasicBlock *From = Branch->getParent();
    const Loop *Around = Loops.getLoopFor(From);
    for (BasicBlock *To : successors(Branch))
      IsIdle.push_back(Around && Around->isLoopExiting(From)
                           ? !Around->contains(To)
                           : Joins.properlyDominates(To, From));
  }
  return IsIdle;
}

/// Returns the only instruction of a new block on that edge.
static Instruction *splitEdge(Instruction &Branch, unsigned Way) {
  BasicBlock *From = Branch.getParent(), *To = Branch.getSuccessor(Way);
  auto *Edge =
      BasicBlock::Create(From->getContext(), "", From->getParent(), To);
  Branch.setSuccessor(Way, Edge);
  for (PHINode &Phi : To->phis())
    Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), Edge);
  return BranchInst::Create(To, Edge);
}

static GlobalVariable *addVariable(Module &M, StringRef Name, Constant *Value) {
  auto *Variable = new GlobalVariable(
      M, Value->getType(), /*isConstant=*/false, GlobalValue::ExternalLinkage,
      Value, Name, nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  Variable->setAlignment(Align(sizeof(uint64_t)));
  return Variable;
}

bool MyGPU::countBranches(Module &M, const TargetMachine &TM) {
  if (CountedKernel.empty())
    return false;
  Function *F = M.getFunction(CountedKernel);
  if (!F || F->isDeclaration()) {
    M.getContext().emitError("-" + CountedKernel.ArgStr +
                             ": there is no kernel named '" + CountedKernel +
                             "'");
    return false;
  }

  SmallVector<Instruction *> Branches = findBranches(*F);
  SmallVector<bool> IsIdle = findIdleEdges(*F, Branches);
  IRBuilder<> B(M.getContext());
  addVariable(M, CountsLayoutName,
              ConstantDataArray::getString(M.getContext(),
                                           getLayout(*F, Branches).str(),
                                           /*AddNull=*/false));
  // One more, since a variable cannot be empty.
  GlobalVariable *Counters =
      addVariable(M, CountersName,
                  Constant::getNullValue(
                      ArrayType::get(B.getInt64Ty(), IsIdle.size() + 1)));

  // A vote would be simpler, but a region that holds one gets no barrier, and
  // the warp would then stay split where the real kernel's does not.
  const Builtin ActiveMask = getProcessor(TM.getTargetCPU()).hasWideMasks()
                                 ? Builtin::active_mask_w64
                                 : Builtin::active_mask;
  unsigned Edge = 0;
  for (Instruction *Branch : Branches) {
    B.SetInsertPoint(Branch);
    Value *Before = callBuiltin(B, ActiveMask);
    for (unsigned Way : seq(Branch->getNumSuccessors())) {
      B.SetInsertPoint(splitEdge(*Branch, Way));
      Value *Here = callBuiltin(B, ActiveMask);
      Value *First = B.CreateTrunc(
          B.CreateBinaryIntrinsic(Intrinsic::cttz, Here, B.getTrue()),
          B.getInt32Ty());
      Value *Counts = B.CreateICmpEQ(callBuiltin(B, Builtin::lane_id), First);
      if (IsIdle[Edge])
        Counts = B.CreateAnd(Counts, B.CreateICmpEQ(Here, Before));
      B.CreateAtomicRMW(AtomicRMWInst::Add,
                        B.CreateConstGEP1_32(B.getInt64Ty(), Counters, Edge++),
                        B.CreateZExt(Counts, B.getInt64Ty()), MaybeAlign(),
                        AtomicOrdering::Monotonic);
    }
  }
  return true;
}
