//===-- MyGPUDebugValues.cpp - Debug values that selection can keep -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUDebugValues.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "MyGPUSubtarget.h"
#include "MyGPUVariableRecord.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/DemandedBits.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static constexpr uint64_t ReadBank[] = {dwarf::DW_OP_constu, BankSpace,
                                        dwarf::DW_OP_swap, dwarf::DW_OP_xderef};

static Constant *getOffset(const Argument &Arg, uint64_t Offset) {
  return ConstantInt::get(Type::getInt64Ty(Arg.getContext()), Offset);
}

/// Replaces \p Whole, which says that a variable is all of \p Arg, by as many
/// reads of the bank as that takes.
static void readInPieces(DbgVariableRecord &Whole, const Argument &Arg,
                         const MyGPUArgument &Place) {
  // Chosen: enough for a struct of settings, if not for a table.
  constexpr uint64_t MaxBytes = 256;
  const uint64_t Size = std::min<uint64_t>(
      MaxBytes, Whole.getVariable()->getSizeInBits().value_or(0) / 8);
  for (uint64_t Done = 0; Done < Size; Done += sizeof(uint64_t)) {
    SmallVector<uint64_t> Operations(std::begin(ReadBank), std::end(ReadBank));
    Operations.push_back(dwarf::DW_OP_stack_value);
    if (Size > sizeof(uint64_t))
      append_values(Operations, dwarf::DW_OP_LLVM_fragment, 8 * Done,
                    8 * std::min(sizeof(uint64_t), Size - Done));
    DbgVariableRecord::createDbgVariableRecord(
        getOffset(Arg, Place.Offset + Done), Whole.getVariable(),
        DIExpression::get(Arg.getContext(), Operations), Whole.getDebugLoc(),
        Whole);
  }
  Whole.eraseFromParent();
}

/// An argument is seldom in a register, but it stays in the bank.
static void readFromBank(Argument &Arg, const MyGPUArgument &Place) {
  SmallVector<DbgVariableRecord *> Records;
  const bool IsInMemory = Arg.hasPointeeInMemoryValueAttr();
  if (IsInMemory)
    append_range(Records, findDVRDeclares(&Arg));
  else
    findDbgValues(&Arg, Records);
  for (DbgVariableRecord *Record : Records) {
    if (IsInMemory || Place.Size > sizeof(uint64_t)) {
      if (Record->getExpression()->getNumElements() == 0)
        readInPieces(*Record, Arg, Place);
      continue;
    }
    for (unsigned Index : seq(Record->getNumVariableLocationOps()))
      if (Record->getVariableLocationOp(Index) == &Arg)
        Record->setExpression(DIExpression::appendOpsToArg(
            Record->getExpression(), ReadBank, Index, /*StackValue=*/true));
    Record->replaceVariableLocationOp(&Arg, getOffset(Arg, Place.Offset));
  }
}

/// Selection gives each narrow element a register, and describes the registers
/// as if they lay side by side in memory.
static bool isSpreadOut(const Type &Ty) {
  return Ty.isAggregateType() ||
         (Ty.isVectorTy() && Ty.getScalarSizeInBits() < 32);
}

static SmallVector<DbgVariableRecord *> getRecords(Function &F) {
  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Records.push_back(&Record);
  return Records;
}

/// The last record for any part of \p Variable before the end of \p Block, if
/// no join comes after it.
static const DbgVariableRecord *findLastRecord(const BasicBlock *Block,
                                               const DebugVariable &Variable) {
  // Chosen: more than lie between a loop and the code that starts it.
  constexpr unsigned MaxBlocks = 8;
  for (unsigned Left = MaxBlocks; Block && Left; --Left) {
    for (const Instruction &I : reverse(*Block))
      for (const DbgRecord &Any : reverse(I.getDbgRecordRange()))
        if (const auto *Record = dyn_cast<DbgVariableRecord>(&Any);
            Record && Record->getVariable() == Variable.getVariable() &&
            Record->getDebugLoc().getInlinedAt() == Variable.getInlinedAt() &&
            DIExpression::fragmentsOverlap(
                DebugVariable(Record).getFragmentOrDefault(),
                Variable.getFragmentOrDefault()))
          return Record;
    Block = Block->getSinglePredecessor();
  }
  return nullptr;
}

/// The optimizer adds phis with no record, such as for a sum after its loop.
static void describePhi(PHINode &Phi) {
  const SmallVector<Value *> Inputs(Phi.incoming_values());
  SmallVector<DbgVariableRecord *> Candidates;
  if (auto *Given = find_if(Inputs, IsaPred<Instruction>);
      Given != Inputs.end())
    findDbgValues(*Given, Candidates);
  for (const DbgVariableRecord *Model : Candidates) {
    auto Brings = [&](const Use &Input) {
      const DbgVariableRecord *Last =
          findLastRecord(Phi.getIncomingBlock(Input), DebugVariable(Model));
      return Last && Last->getExpression() == Model->getExpression() &&
             Last->getNumVariableLocationOps() == 1 &&
             Last->getValue(0) == Input;
    };
    if (!all_of(Phi.incoming_values(), Brings))
      continue;
    DbgVariableRecord *Merged = Model->clone();
    Merged->replaceVariableLocationOp(0U, &Phi);
    Phi.getParent()->insertDbgRecordBefore(
        Merged, Phi.getParent()->getFirstInsertionPt());
  }
}

/// Even a variable in memory is not right at every instruction.
static void lowerDeclarations(Function &F) {
  for (DbgVariableRecord *Record : getRecords(F)) {
    // Another compiler's assignment tracking is not followed.
    if (Record->isDbgAssign())
      Record->setKillLocation();
    if (Record->isDbgDeclare())
      convertDeclaration(*Record);
  }
}

/// LLVM feels free to change the bits that no instruction uses.
static void dropUnsureValues(Function &F) {
  AssumptionCache Assumptions(F);
  DominatorTree Dominators(F);
  DemandedBits Demanded(F, Assumptions, Dominators);
  auto IsUnsure = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return isSpreadOut(*V->getType()) ||
           (I && I->getType()->isIntOrIntVectorTy() &&
            !Demanded.getDemandedBits(I).isAllOnes());
  };
  for (DbgVariableRecord *Record : getRecords(F))
    if (!Record->isKillLocation() && any_of(Record->location_ops(), IsUnsure))
      Record->setKillLocation();
}

/// Gives each instruction a location that no other has, and likewise each
/// assignment unless another says the same.
static void makeLocationsDistinct(Function &F) {
  auto Copy = [](const DILocation *Place) {
    return MDNode::replaceWithDistinct(Place->clone());
  };
  for (Instruction &I : instructions(F)) {
    if (I.getDebugLoc())
      I.setDebugLoc(Copy(I.getDebugLoc()));
    else if (isa<StoreInst>(I))
      I.setDebugLoc(
          DILocation::getDistinct(F.getContext(), 0, 0, F.getSubprogram()));
  }
  DenseMap<std::tuple<DebugVariable, Metadata *, Metadata *>, DILocation *>
      Known;
  for (DbgVariableRecord *Record : getRecords(F)) {
    DILocation *&Place = Known[{DebugVariable(Record), Record->getRawLocation(),
                                Record->getExpression()}];
    Record->setDebugLoc(Place = Place ? Place : Copy(Record->getDebugLoc()));
  }
}

void MyGPU::prepareDebugValues(Function &F, const TargetMachine &TM) {
  if (!hasVariables(F))
    return;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    for (PHINode &Phi : Block->phis())
      if (!Phi.isUsedByMetadata())
        describePhi(Phi);
  if (isKernel(F))
    for (auto [Arg, Place] : zip(F.args(), layoutKernelArguments(F)))
      readFromBank(Arg, Place);
  dropUnsureValues(F);
  if (TM.getSubtarget<MyGPUSubtarget>(F).isTuned() && hasVariables(F)) {
    lowerDeclarations(F);
    makeLocationsDistinct(F);
  }
}
