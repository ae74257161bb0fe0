//===-- MyGPUWeighThreadTests.cpp - Weigh branches that few warps take ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a reduction or a scan, most warps skip a branch such as `if (thread <
/// 16)`, whole. LLVM would take it for an even chance, and the arm would then
/// be guarded, so that every warp issues it. This pass gives such a branch the
/// share of warps that enter its arm.
///
/// Needs:  nothing.
/// Leaves: any weights that a branch already had. Counts replace these later.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace llvm::PatternMatch;

namespace {
/// A branch of which one way is taken only by the first threads of a block.
struct ThreadTest {
  BranchInst *Branch;
  bool IsTrueForFirst;
  /// How many those are.
  uint64_t Threads;
};
} // namespace

static bool isBuiltin(const Value &V, Builtin ID) {
  const BuiltinInfo *Info = getCalledBuiltin(V);
  return Info && Info->getID() == ID;
}

static Value *stripCasts(Value *V) {
  while (isa<ZExtInst, SExtInst, TruncInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  return V;
}

static std::optional<ThreadTest> matchThreadTest(BranchInst &Branch) {
  CmpPredicate Order;
  Value *Index, *Bound;
  if (!Branch.isConditional() ||
      !match(Branch.getCondition(),
             m_ICmp(Order, m_Value(Index), m_Value(Bound))))
    return std::nullopt;
  if (!isBuiltin(*stripCasts(Index), Builtin::thread_id_x)) {
    std::swap(Index, Bound);
    Order = CmpPredicate::getSwapped(Order);
  }
  if (!isBuiltin(*stripCasts(Index), Builtin::thread_id_x))
    return std::nullopt;

  if (ICmpInst::isEquality(Order))
    return ThreadTest{&Branch, Order == CmpInst::ICMP_EQ, 1};
  const bool IsTrueForFirst = ICmpInst::isLT(Order) || ICmpInst::isLE(Order);
  if (auto *Constant = dyn_cast<ConstantInt>(Bound))
    return ThreadTest{&Branch, IsTrueForFirst,
                      Constant->getLimitedValue(UINT16_MAX) +
                          (ICmpInst::isLE(Order) || ICmpInst::isGT(Order))};
  return std::nullopt;
}

bool MyGPU::weighThreadTests(Function &F, FunctionAnalysisManager &,
                             const TargetMachine &TM) {
  // Where a block has rows, each warp may hold the first threads of some.
  if (any_of(instructions(F), [](const Instruction &I) {
        return isBuiltin(I, Builtin::thread_id_y);
      }))
    return false;

  // Chosen: the usual size of a block, unless a test suggests a larger one.
  uint64_t BlockThreads = 256;
  SmallVector<ThreadTest> Tests;
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Branch || hasBranchWeightMD(*Branch))
      continue;
    if (std::optional<ThreadTest> Test = matchThreadTest(*Branch)) {
      Tests.push_back(*Test);
      BlockThreads = std::max(BlockThreads, 2 * Test->Threads);
    }
  }
  const unsigned WarpSize = getProcessor(TM.getTargetCPU()).WarpSize;
  const uint32_t Warps =
      divideCeil(getMaxThreads(F).value_or(BlockThreads), WarpSize);

  for (const ThreadTest &Test : Tests) {
    const uint32_t Entering = divideCeil(Test.Threads, WarpSize);
    uint32_t Weights[] = {Entering, Warps > Entering ? Warps - Entering : 1};
    if (!Test.IsTrueForFirst)
      std::swap(Weights[0], Weights[1]);
    setBranchWeights(*Test.Branch, Weights, /*IsExpected=*/false);
  }
  return !Tests.empty();
}
