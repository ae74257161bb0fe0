//===-- MyGPUTrackVariables.cpp - Prepare variables for the optimizer -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's optimizer leaves a variable with a value that it no longer has, if it
/// removes the arm of a branch or a store that gave it the next one:
///
///   x = 1; if (c) x = 2;   // x is not used again, and seems to stay 1.
///
/// So a variable becomes unknown wherever different values meet without a phi.
/// Those that are still in memory get LLVM's assignment tracking.
///
/// Needs:  calls inlined, and variables just promoted to registers.
/// Leaves: the code as it is.
///
//===----------------------------------------------------------------------===//

#include "MyGPUDebugPasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static void endValuesAtJoins(Function &F) {
  MapVector<DebugVariable, SmallVector<DbgVariableRecord *, 2>> Assignments;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgValue())
        Assignments[DebugVariable(&Record)].push_back(&Record);
  if (Assignments.empty())
    return;

  DominatorTree Dominators(F);
  ForwardIDFCalculator Frontier(Dominators);
  for (auto &[Variable, Records] : Assignments) {
    // A single assignment is the only value that the variable can have.
    if (Records.size() == 1)
      continue;
    SmallPtrSet<BasicBlock *, 4> Assigning;
    for (DbgVariableRecord *Record : Records)
      Assigning.insert(Record->getParent());
    Frontier.setDefiningBlocks(Assigning);
    SmallVector<BasicBlock *> Joins;
    Frontier.calculate(Joins);
    // The record of a phi, if there is one, comes after.
    for (BasicBlock *Join : Joins) {
      DbgVariableRecord *End = Records.front()->clone();
      End->setKillLocation();
      Join->insertDbgRecordBefore(End, Join->getFirstInsertionPt());
    }
  }
}

static bool isOnlyRead(const Value &Address) {
  return all_of(Address.uses(), [](const Use &U) {
    const User *I = U.getUser();
    return isa<GetElementPtrInst>(I)
               ? isOnlyRead(*I)
               : isa<LoadInst>(I) ||
                     (isa<MemTransferInst>(I) && U.getOperandNo() == 1);
  });
}

/// Nothing tracks the stores to an argument's memory.
static void forgetWrittenArguments(Function &F) {
  for (Argument &Arg : F.args())
    if (Arg.hasByValAttr() && !isOnlyRead(Arg))
      for (DbgVariableRecord *Record : findDVRDeclares(&Arg))
        Record->eraseFromParent();
}

PreservedAnalyses MyGPUTrackVariables::run(Module &M,
                                           ModuleAnalysisManager &Analyses) {
  if (none_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
        return Unit->getEmissionKind() == DICompileUnit::FullDebug;
      }))
    return PreservedAnalyses::all();
  for (Function &F : M) {
    endValuesAtJoins(F);
    forgetWrittenArguments(F);
  }
  AssignmentTrackingPass().run(M, Analyses);
  return PreservedAnalyses::all();
}
