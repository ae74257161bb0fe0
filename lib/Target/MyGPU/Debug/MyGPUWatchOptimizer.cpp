//===-- MyGPUWatchOptimizer.cpp - Undo what LLVM's passes get wrong -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A few passes of LLVM 22 leave a variable with a value that it does not have.
/// Around each of them, such variables are made unknown. No code changes.
///
//===----------------------------------------------------------------------===//

#include "MyGPUDebugPasses.h"
#include "MyGPUSnapshots.h"
#include "MyGPUValueSamples.h"
#include "MyGPUVariableRecord.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
/// What a pass may get wrong.
enum Fault {
  ChangesValues = 1 << 0,
  DropsRecords = 1 << 1,
  DropsStores = 1 << 2,
};

class Watcher {
public:
  void before(StringRef Pass, Function &F, const Loop *L = nullptr);
  void after(StringRef Pass, bool HasChanged);

private:
  Function *Watched = nullptr;
  std::optional<ValueSamples> Samples;
  std::optional<RecordSnapshot> Records;
  std::optional<MemorySnapshot> Memory;
};

/// Does one of a Watcher's steps in llc, which has no instrumentation.
class WatchStep final : public FunctionPass {
public:
  static char ID;
  explicit WatchStep(std::function<void(Function &)> Step)
      : FunctionPass(ID), Step(std::move(Step)) {}

private:
  StringRef getPassName() const override { return "MyGPU Watch Variables"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override {
    Step(F);
    return false;
  }

  std::function<void(Function &)> Step;
};
} // namespace

char WatchStep::ID;

static unsigned getFaults(StringRef Pass) {
  return StringSwitch<unsigned>(Pass)
      .Case("InstCombinePass", ChangesValues | DropsRecords | DropsStores)
      .Cases({"AggressiveInstCombinePass", "BDCEPass", "ReassociatePass",
              "CorrelatedValuePropagationPass"},
             ChangesValues)
      .Cases({"SimplifyCFGPass", "JumpThreadingPass", "ADCEPass",
              "LoopRotatePass", "CodeGenPreparePass", "SCCPPass", "GVNPass"},
             DropsRecords)
      .Cases({"DSEPass", "EarlyCSEPass", "LICMPass", "MemCpyOptPass",
              "MergedLoadStoreMotionPass"},
             DropsStores)
      .Default(0);
}

template <typename Range>
static void forEachValue(Range &&Instructions,
                         function_ref<void(DbgVariableRecord &)> Visit) {
  for (const Instruction &I : Instructions)
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (!Record.isDbgDeclare())
        Visit(Record);
}

/// Rotation may move a latch that only counts to before the loop's exit, along
/// with its assignments.
static void dropValuesOfLatch(const Loop &L) {
  const BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || !Latch->getSinglePredecessor() || L.isLoopExiting(Latch) ||
      !L.isLoopExiting(Latch->getSinglePredecessor()) ||
      count_if(drop_end(*Latch), [](auto &I) { return !isa<CastInst>(I); }) > 1)
    return;
  forEachValue(*Latch, std::mem_fn(&DbgVariableRecord::setKillLocation));
}

/// Unswitching takes an invariant exit out of the header, and so lets it skip
/// the header's assignments.
static void endValuesOfHeader(const Loop &L) {
  const BasicBlock &Header = *L.getHeader();
  const auto *Branch = dyn_cast<BranchInst>(Header.getTerminator());
  if (!Branch || !Branch->isConditional() ||
      !L.isLoopInvariant(Branch->getCondition()))
    return;
  for (BasicBlock *Exit : successors(L.getHeader()))
    if (!L.contains(Exit))
      forEachValue(Header, [&](DbgVariableRecord &Record) {
        DbgVariableRecord *End = Record.clone();
        End->setKillLocation();
        Exit->insertDbgRecordBefore(End, Exit->getFirstInsertionPt());
      });
}

/// A value leaves a loop through a phi only if code uses it outside. Without
/// one, it would be that of the first iteration once the loop is unrolled.
static void dropValuesFromLoops(Function &F) {
  const LoopInfo Loops((DominatorTree(F)));
  forEachValue(instructions(F), [&](DbgVariableRecord &Record) {
    auto IsLeftBehind = [&](const Value *V) {
      const auto *I = dyn_cast<Instruction>(V);
      const Loop *L = I ? Loops.getLoopFor(I->getParent()) : nullptr;
      return L && !L->contains(Record.getParent());
    };
    if (any_of(Record.location_ops(), IsLeftBehind))
      Record.setKillLocation();
  });
}

/// InstCombine would describe a scalar in memory by the stores that name it,
/// and miss those through another pointer.
static void keepScalarsInMemory(Function &F) {
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      auto *Object = Record.isDbgDeclare()
                         ? dyn_cast_if_present<AllocaInst>(Record.getAddress())
                         : nullptr;
      if (Object && !Object->getAllocatedType()->isAggregateType())
        convertDeclaration(Record);
    }
  }
}

/// It would move a record down to its value's definition, so that the value
/// before seemed to last until there.
static void dropValuesNotYetDefined(Function &F) {
  const DominatorTree Dominators(F);
  forEachValue(instructions(F), [&](DbgVariableRecord &Record) {
    if (!all_of(Record.location_ops(), [&](const Value *V) {
          return Dominators.dominates(V, Record.getInstruction());
        }))
      Record.setKillLocation();
  });
}

/// Whether some user surely needs each of the low \p Bits of \p I.
static bool isWhollyUsed(const Instruction &I, unsigned Bits,
                         unsigned Depth = 0) {
  // Selection looks no deeper.
  if (Depth == SelectionDAG::MaxRecursionDepth)
    return true;
  return any_of(I.uses(), [&](const Use &U) {
    const auto &User = *cast<Instruction>(U.getUser());
    if (!isa<BinaryOperator, SelectInst, TruncInst, ZExtInst, SExtInst,
             FreezeInst>(User))
      return true;
    const auto *Other =
        dyn_cast<ConstantInt>(User.getOperand(User.getNumOperands() - 1));
    bool PassesAll = true;
    switch (User.getOpcode()) {
    case Instruction::Trunc:
      PassesAll = User.getType()->getScalarSizeInBits() >= Bits;
      break;
    case Instruction::And:
      PassesAll = Other && Other->getValue().countr_one() >= Bits;
      break;
    case Instruction::Mul:
      PassesAll = !Other || Other->getValue()[0];
      break;
    default:
      PassesAll = !User.isShift() && User.getOpcode() != Instruction::Or;
    }
    // Another block gets all of a value, but a mask may be moved to its load.
    if (User.getParent() != I.getParent() && !isa<LoadInst>(I))
      return true;
    return PassesAll && isWhollyUsed(User, Bits, Depth + 1);
  });
}

/// CodeGenPrepare and selection may keep only the bits of a value that code
/// uses, as when they narrow a load, and would pass the variable on to the
/// result.
static void dropValuesPartlyUsed(Function &F) {
  forEachValue(instructions(F), [&](DbgVariableRecord &Record) {
    auto IsPartlyUsed = [&](const Value *V) {
      const auto *I = dyn_cast<Instruction>(V);
      return I && !isa<PHINode>(I) && I->getType()->isIntegerTy() &&
             !isWhollyUsed(*I,
                           std::min<uint64_t>(
                               I->getType()->getIntegerBitWidth(),
                               Record.getFragmentSizeInBits().value_or(-1)));
    };
    if (any_of(Record.location_ops(), IsPartlyUsed))
      Record.setKillLocation();
  });
}

/// It would give a record another counter and keep its expression, unless that
/// is empty or numbers its operands.
static void numberOperands(Function &F) {
  forEachValue(instructions(F), [&](DbgVariableRecord &Record) {
    if (Record.hasArgList() || Record.isKillLocation() ||
        !Record.getExpression()->getNumElements() ||
        !isa<PHINode, BinaryOperator, CastInst, GetElementPtrInst>(
            Record.getValue(0)) ||
        !Record.getValue(0)->getType()->isIntOrPtrTy())
      return;
    Record.setRawLocation(DIArgList::get(
        F.getContext(), ValueAsMetadata::get(Record.getValue(0))));
    Record.setExpression(const_cast<DIExpression *>(
        DIExpression::convertToVariadicExpression(Record.getExpression())));
  });
}

void Watcher::before(StringRef Pass, Function &F, const Loop *L) {
  const DISubprogram *Described = F.getSubprogram();
  if (!Described ||
      Described->getUnit()->getEmissionKind() != DICompileUnit::FullDebug)
    return;
  if (Pass == "LoopRotatePass")
    dropValuesOfLatch(*L);
  else if (Pass == "SimpleLoopUnswitchPass")
    endValuesOfHeader(*L);
  else if (Pass == "LoopUnrollPass")
    dropValuesFromLoops(F);
  else if (Pass == "InstCombinePass")
    keepScalarsInMemory(F);
  else if (Pass == "LoopStrengthReducePass")
    numberOperands(F);
  if (Pass == "CodeGenPreparePass") {
    dropValuesNotYetDefined(F);
    dropValuesPartlyUsed(F);
  }

  const unsigned Faults = getFaults(Pass);
  if (Faults || Pass == "LCSSAPass")
    Watched = &F;
  if (Faults & ChangesValues)
    Samples.emplace(F);
  if (Faults & DropsRecords)
    Records.emplace(F);
  if (Faults & DropsStores)
    Memory.emplace(F);
}

void Watcher::after(StringRef Pass, bool HasChanged) {
  if (!Watched)
    return;
  if (Pass == "LCSSAPass")
    dropValuesFromLoops(*Watched);
  if (HasChanged) {
    if (Samples)
      Samples->dropChanged();
    if (Records)
      Records->repair(Pass == "SimplifyCFGPass"   ? RecordSnapshot::Speculated
                      : Pass == "InstCombinePass" ? RecordSnapshot::Sunk
                                                  : RecordSnapshot::Right);
    if (Memory)
      Memory->repair();
  }
  Watched = nullptr;
  Samples.reset();
  Records.reset();
  Memory.reset();
}

void MyGPU::watchOptimizer(PassInstrumentationCallbacks &Callbacks) {
  auto Shared = std::make_shared<Watcher>();
  Callbacks.registerBeforeNonSkippedPassCallback(
      [Shared](StringRef Pass, const Any &Unit) {
        if (const auto *L = any_cast<const Loop *>(&Unit))
          Shared->before(Pass, *(*L)->getHeader()->getParent(), *L);
        else if (const auto *F = any_cast<const Function *>(&Unit))
          Shared->before(Pass, const_cast<Function &>(**F));
      });
  Callbacks.registerAfterPassCallback(
      [Shared](StringRef Pass, const Any &, const PreservedAnalyses &Kept) {
        Shared->after(Pass, !Kept.areAllPreserved());
      });
}

std::pair<Pass *, Pass *> MyGPU::watchLegacyPass(StringLiteral Name) {
  auto Shared = std::make_shared<Watcher>();
  return {new WatchStep([=](Function &F) { Shared->before(Name, F); }),
          new WatchStep([=](Function &) { Shared->after(Name, true); })};
}
