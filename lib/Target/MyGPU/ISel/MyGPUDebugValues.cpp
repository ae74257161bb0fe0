//===-- MyGPUDebugValues.cpp - Debug values that selection can keep -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUDebugValues.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/DemandedBits.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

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

void MyGPU::prepareDebugValues(Function &F) {
  if (!F.getSubprogram())
    return;
  if (isKernel(F))
    for (auto [Arg, Place] : zip(F.args(), layoutKernelArguments(F)))
      readFromBank(Arg, Place);

  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (!Record.isDbgDeclare() && !Record.isKillLocation())
        Records.push_back(&Record);
  if (Records.empty())
    return;

  // LLVM feels free to change the bits that no instruction uses.
  AssumptionCache Assumptions(F);
  DominatorTree Dominators(F);
  DemandedBits Demanded(F, Assumptions, Dominators);
  auto IsUnsure = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return isSpreadOut(*V->getType()) ||
           (I && I->getType()->isIntOrIntVectorTy() &&
            !Demanded.getDemandedBits(I).isAllOnes());
  };
  for (DbgVariableRecord *Record : Records)
    if (any_of(Record->location_ops(), IsUnsure))
      Record->setKillLocation();
}
