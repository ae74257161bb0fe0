//===-- MyGPUSnapshots.cpp - Notice that an assignment has gone -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUSnapshots.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::MyGPU;

RecordSnapshot::RecordSnapshot(Function &F) : F(F) {
  DenseMap<const BasicBlock *, std::pair<unsigned, unsigned>> Spans;
  auto Add = [&](Item New) {
    Items.push_back(std::move(New));
    Items.back().Next = {unsigned(Items.size())};
  };
  for (BasicBlock *Block : make_pointer_range(F)) {
    const unsigned First = Items.size();
    for (Instruction &I : make_range(Block->getFirstNonPHIIt(), Block->end())) {
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (Record.isDbgValue())
          Add({{}, &Record, DebugVariable(&Record), Record.getDebugLoc()});
      Add({&I});
    }
    Spans[Block] = {First, Items.size() - 1};
  }
  for (BasicBlock *Block : make_pointer_range(F)) {
    SmallVector<unsigned, 2> &Next = Items[Spans[Block].second].Next = {};
    for (const BasicBlock *To : successors(Block))
      Next.push_back(Spans[To].first);
  }
}

/// Makes the variable unknown at the first instruction that is left on each
/// path from its record, unless it is assigned again by then.
void RecordSnapshot::endValue(unsigned Dropped) {
  const DebugVariable &Variable = *Items[Dropped].Variable;
  SmallVector<uint64_t> Operations;
  if (const auto &Part = Variable.getFragment())
    Operations = {dwarf::DW_OP_LLVM_fragment, Part->OffsetInBits,
                  Part->SizeInBits};
  SmallSetVector<unsigned, 8> Reached(from_range, Items[Dropped].Next);
  for (unsigned Done = 0; Done != Reached.size(); ++Done) {
    const Item &Here = Items[Reached[Done]];
    // If that has been dropped too, it has a search of its own.
    if (Here.Variable == Variable)
      continue;
    auto *I = cast_if_present<Instruction>(Here.Instruction);
    if (!I || !I->getParent() || isa<PHINode>(I)) {
      Reached.insert_range(Here.Next);
      continue;
    }
    auto *End = DbgVariableRecord::createDbgVariableRecord(
        PoisonValue::get(Type::getInt1Ty(F.getContext())),
        const_cast<DILocalVariable *>(Variable.getVariable()),
        DIExpression::get(F.getContext(), Operations), Items[Dropped].Place);
    I->getParent()->insertDbgRecordBefore(End, I->getIterator());
  }
}

void RecordSnapshot::repair(CopyKind Copies) {
  DenseMap<const DbgVariableRecord *, unsigned> Indices;
  DenseMap<DebugVariableAggregate, unsigned> Counts;
  for (auto [Index, Each] : enumerate(Items)) {
    if (Each.Record) {
      Indices[Each.Record] = Index;
      ++Counts[*Each.Variable];
    }
  }
  BitVector Survives(Items.size());
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      if (!Record.isDbgValue())
        continue;
      // A new record may have the address of one that has gone.
      if (auto Old = Indices.find(&Record);
          Old != Indices.end() &&
          Items[Old->second].Variable == DebugVariable(&Record))
        Survives.set(Old->second);
      else if (Copies == Speculated)
        Record.setKillLocation();
      else if (Copies == Sunk && Counts.lookup(DebugVariable(&Record)) > 1)
        Record.eraseFromParent();
    }
  }
  for (auto [Index, Each] : enumerate(Items))
    if (Each.Record && !Survives[Index])
      endValue(Index);
}

/// The memory that \p Record says its variable is in, if any.
static Value *getMemory(const DbgVariableRecord &Record) {
  if (Record.isKillLocation() || Record.hasArgList() ||
      (!Record.isDbgDeclare() && !Record.getExpression()->startsWithDeref()))
    return nullptr;
  return getUnderlyingObject(Record.getVariableLocationOp(0));
}

MemorySnapshot::Writers MemorySnapshot::findWriters(Function &F) {
  Writers Found;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Value *Object = getMemory(Record))
        Found[Object];
  if (Found.empty())
    return Found;
  for (Instruction &I : instructions(F)) {
    if (!I.mayWriteToMemory() || I.isLifetimeStartOrEnd())
      continue;
    SmallVector<const Value *> Objects;
    for (const Use &Operand : I.operands())
      if (Operand->getType()->isPointerTy() &&
          !(isa<StoreInst>(I) && Operand.getOperandNo() == 0) &&
          !(isa<MemTransferInst>(I) && Operand.getOperandNo() == 1))
        getUnderlyingObjects(Operand, Objects);
    for (const Value *Object : Objects)
      if (auto *Known = Found.find(const_cast<Value *>(Object));
          Known != Found.end())
        Known->second.push_back(I.getParent());
  }
  return Found;
}

void MemorySnapshot::repair() {
  if (Before.empty())
    return;
  const Writers After = findWriters(F);
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
      if (Value *Object = getMemory(Record);
          Object && Before.lookup(Object) != After.lookup(Object))
        Record.eraseFromParent();
}
