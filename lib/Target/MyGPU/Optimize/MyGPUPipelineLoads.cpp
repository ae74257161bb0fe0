//===-- MyGPUPipelineLoads.cpp - Load one iteration ahead -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A warp runs in order, so a loop that begins with loads waits out their whole
/// latency each time round. This pass moves such a load into the iteration
/// before, to the point where the old value has just had its last use:
///
///   for (...) { x = a[i]; use(x); rest(); }
///   x = a[0]; for (...) { use(x); x = a[more ? i + 1 : i]; rest(); }
///
/// The last iteration loads its own address again, so nothing new is touched.
///
/// This is software pipelining (Lam, PLDI 1988) with two stages.
///
/// Needs:  loops in simplified form, and accesses already merged.
/// Leaves: the same, with those loads carried by phis.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPU.h"
#include "MyGPUTargetMachine.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static cl::opt<unsigned> MaxWords(
    "mygpu-max-pipelined", cl::Hidden, cl::init(16),
    cl::desc("Carry at most this many registers of loads round a loop"));

namespace {

class LoopPipeliner {
public:
  LoopPipeliner(Loop &L, AAResults &AA)
      : L(L), Header(*L.getHeader()), Latch(*L.getLoopLatch()),
        Back(*cast<BranchInst>(Latch.getTerminator())), AA(AA) {}

  bool run(int RegisterLimit, unsigned WarpsPerSM);

private:
  /// The iteration for which a value is computed anew.
  enum Iteration { First, Present, Next };

  bool canCompute(Value *V, Iteration When, unsigned Depth = 0) const;
  Value *compute(Value *V, Iteration When);
  bool isUnwritten(LoadInst &Load) const;
  int countCarriedWords() const;
  Instruction *findLastUse(LoadInst &Load) const;
  void pipeline(LoadInst &Load, Instruction &Place);

  Loop &L;
  BasicBlock &Header, &Latch;
  BranchInst &Back;
  AAResults &AA;
  SmallVector<Instruction *> Writers;
  std::array<DenseMap<Value *, Value *>, 3> Computed;
  IRBuilder<> B{Header.getContext()};
};

} // namespace

/// Whether arithmetic alone gives \p V from the phis of the present iteration.
bool LoopPipeliner::canCompute(Value *V, Iteration When, unsigned Depth) const {
  constexpr unsigned MaxDepth = 10;
  if (L.isLoopInvariant(V))
    return true;
  auto *I = cast<Instruction>(V);
  if (auto *Phi = dyn_cast<PHINode>(I))
    return Phi->getParent() == &Header &&
           (When != Next ||
            canCompute(Phi->getIncomingValueForBlock(&Latch), Present, Depth));
  // A second freeze could choose another value.
  return Depth != MaxDepth && !isa<FreezeInst>(I) && !I->mayReadFromMemory() &&
         isSafeToSpeculativelyExecute(I) &&
         all_of(I->operands(),
                [&](Value *Op) { return canCompute(Op, When, Depth + 1); });
}

Value *LoopPipeliner::compute(Value *V, Iteration When) {
  if (L.isLoopInvariant(V))
    return V;
  if (Value *Known = Computed[When].lookup(V))
    return Known;

  Value *Result = V;
  if (auto *Phi = dyn_cast<PHINode>(V); !Phi) {
    Instruction *Clone = cast<Instruction>(V)->clone();
    for (Use &Op : Clone->operands())
      Op = compute(Op, When);
    Result = B.Insert(Clone);
  } else if (When == First) {
    Result = Phi->getIncomingValueForBlock(L.getLoopPreheader());
  } else if (When == Next) {
    Value *IfTrue = compute(Phi->getIncomingValueForBlock(&Latch), Present);
    Value *IfFalse = Phi;
    if (Back.getSuccessor(0) != &Header)
      std::swap(IfTrue, IfFalse);
    Result =
        B.CreateSelect(compute(Back.getCondition(), Present), IfTrue, IfFalse);
  }
  return Computed[When][V] = Result;
}

bool LoopPipeliner::isUnwritten(LoadInst &Load) const {
  if (Load.hasMetadata(LLVMContext::MD_invariant_load))
    return true;
  // Any iteration's address counts, not only this one's.
  const Value *Object = getUnderlyingObject(Load.getPointerOperand());
  return L.isLoopInvariant(Object) && none_of(Writers, [&](Instruction *I) {
           return isModSet(
               AA.getModRefInfo(I, MemoryLocation::getBeforeOrAfter(Object)));
         });
}

/// The last instruction that needs \p Load's registers, if it is in the header.
Instruction *LoopPipeliner::findLastUse(LoadInst &Load) const {
  Instruction *Last = &Load;
  for (SmallVector<Instruction *> Work = {&Load}; !Work.empty();) {
    for (User *U : Work.pop_back_val()->users()) {
      auto *I = cast<Instruction>(U);
      if (I->getParent() != &Header || isa<PHINode>(I) || I->isTerminator())
        return nullptr;
      if (Last->comesBefore(I))
        Last = I;
      if (isa<ExtractElementInst, BitCastInst>(I))
        Work.push_back(I);
    }
  }
  return Last;
}

static int countWords(const Instruction &I) {
  Type *Ty = I.getType();
  return Ty->isSized() ? divideCeil(I.getDataLayout().getTypeStoreSize(Ty), 4)
                       : 0;
}

/// The registers that are live all round the loop, as far as IR shows.
int LoopPipeliner::countCarriedWords() const {
  SmallPtrSet<const Instruction *, 32> Carried;
  for (const PHINode &Phi : Header.phis())
    Carried.insert(&Phi);
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      for (const Value *V : I.operand_values())
        if (auto *Input = dyn_cast<Instruction>(V);
            Input && !L.contains(Input) && !isa<PHINode>(I))
          Carried.insert(Input);
  return sum_of(
      map_range(Carried, [](const Instruction *I) { return countWords(*I); }));
}

void LoopPipeliner::pipeline(LoadInst &Load, Instruction &Place) {
  auto LoadFor = [&](Iteration When, Instruction *Before) {
    B.SetInsertPoint(Before);
    Instruction *Clone = Load.clone();
    Clone->setOperand(0, compute(Load.getPointerOperand(), When));
    // These may speak of one iteration only.
    Clone->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    Clone->setMetadata(LLVMContext::MD_noalias, nullptr);
    B.Insert(Clone)->setDebugLoc(Load.getDebugLoc());
    return Clone;
  };
  Value *Initial = LoadFor(First, L.getLoopPreheader()->getTerminator());
  Value *Ahead = LoadFor(Next, &Place);
  PHINode *Phi =
      PHINode::Create(Load.getType(), 2, Load.getName(), Header.begin());
  Phi->addIncoming(Initial, L.getLoopPreheader());
  Phi->addIncoming(Ahead, &Latch);
  Load.replaceAllUsesWith(Phi);
}

bool LoopPipeliner::run(int RegisterLimit, unsigned WarpsPerSM) {
  if (!canCompute(Back.getCondition(), Present))
    return false;
  int Arithmetic = 0, Accesses = 0;
  bool IsCut = &Header != &Latch, HoldsPort = false;
  for (BasicBlock *Block : L.blocks()) {
    for (Instruction &I : *Block) {
      Arithmetic += isa<BinaryOperator, CallInst>(I) ? countWords(I) : 0;
      Accesses += isa<LoadInst, StoreInst>(I);
      IsCut |= isa<FenceInst>(I);
      if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
        HoldsPort |= Update->getPointerAddressSpace() == MyGPU::SharedSpace;
      // The next iteration must be sure to come.
      if (isa<CallBase>(I) && !isGuaranteedToTransferExecutionToSuccessor(&I))
        return false;
      if (I.mayWriteToMemory())
        Writers.push_back(&I);
    }
  }
  // Measured. Other warps fill the wait, unless there are few, or a branch or a
  // barrier cuts the loop. One that mostly moves data has no time to gain. But
  // a load queues behind shared atomics, and few warps may all wait at once.
  constexpr int MinArithmetic = 16, WorkPerAccess = 3, WorkingRegisters = 32;
  const int Carried = countCarriedWords();
  constexpr unsigned FewWarps = 32;
  if (!(HoldsPort && WarpsPerSM <= FewWarps) &&
      (Arithmetic < std::max(MinArithmetic, WorkPerAccess * Accesses) ||
       (!IsCut && Carried < WorkingRegisters)))
    return false;

  SmallVector<std::pair<LoadInst *, Instruction *>> Chosen;
  int WordsLeft =
      std::min<int>(MaxWords, RegisterLimit - Carried - WorkingRegisters);
  for (Instruction &I : Header) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple() || Load->getType()->isAggregateType() ||
        Load->getPointerAddressSpace() != MyGPU::GlobalSpace ||
        L.isLoopInvariant(Load->getPointerOperand()) ||
        !canCompute(Load->getPointerOperand(), Next))
      continue;

    Instruction *LastUse = findLastUse(*Load);
    if (LastUse && isUnwritten(*Load)) {
      WordsLeft -= countWords(I);
      Chosen.emplace_back(Load, LastUse);
    }
  }

  // With some left behind, the loop would wait as long as before.
  if (WordsLeft < 0)
    return false;

  // In this order, what one computes is there for the next.
  sort(Chosen, [](const auto &X, const auto &Y) {
    return X.second == Y.second ? X.first->comesBefore(Y.first)
                                : X.second->comesBefore(Y.second);
  });
  SmallVector<WeakTrackingVH> Replaced;
  Instruction *Previous = nullptr, *After = nullptr;
  for (auto [Load, LastUse] : Chosen) {
    if (std::exchange(Previous, LastUse) != LastUse)
      After = LastUse->getNextNode();
    pipeline(*Load, *After);
    Replaced.push_back(Load);
  }
  RecursivelyDeleteTriviallyDeadInstructions(Replaced);
  return !Chosen.empty();
}

bool MyGPU::pipelineLoads(Function &F, FunctionAnalysisManager &Analyses,
                          const TargetMachine &TM) {
  AAResults &AA = Analyses.getResult<AAManager>(F);
  const auto &ST = TM.getSubtarget<MyGPUSubtarget>(F);
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    // Beside an inner loop's work, the wait is not worth the registers.
    if (L->isInnermost() && L->isLoopSimplifyForm() &&
        L->getExitingBlock() == L->getLoopLatch() &&
        isa<BranchInst>(L->getLoopLatch()->getTerminator()))
      Changed |= LoopPipeliner(*L, AA).run(ST.getRegisterLimit(F),
                                           ST.getProcessor().WarpsPerSM);
  return Changed;
}
