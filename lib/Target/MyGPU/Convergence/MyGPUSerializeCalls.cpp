//===-- MyGPUSerializeCalls.cpp - Call one function at a time -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A warp with a mask stack has one program counter, so its lanes must agree on
/// the target of a call. A call through a pointer becomes a loop, often called
/// a waterfall: in each round, the lanes that share the first lane's target
/// call it.
///
/// Needs:  no later pass that threads jumps.
/// Leaves: on a mask stack, each indirect call where its target is uniform.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSubtarget.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::MyGPU;

static Value *readFirstLane(IRBuilderBase &B, Value *Word,
                            const Processor &CPU) {
  const bool IsWide = CPU.hasWideMasks();
  Value *Running =
      callBuiltin(B, IsWide ? Builtin::active_mask_w64 : Builtin::active_mask);
  Value *First = B.CreateTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, Running, B.getTrue()),
      B.getInt32Ty());
  Value *Control = B.CreateOr(First, (CPU.WarpSize - 1) << 8);
  return callBuiltin(B,
                     IsWide ? Builtin::shuffle_idx_w64 : Builtin::shuffle_idx,
                     {Word, Control, Running});
}

static void serialize(CallInst &Call, const Processor &CPU) {
  BasicBlock *Round = Call.getParent()->splitBasicBlock(&Call, "call.round");
  BasicBlock *Done = Round->splitBasicBlock(Call.getNextNode(), "call.done");
  IRBuilder<> B(&Call);
  // The instruction takes 32 bits of the address.
  Value *Target = B.CreatePtrToInt(Call.getCalledOperand(), B.getInt32Ty());
  Value *IsDue = B.CreateICmpEQ(Target, readFirstLane(B, Target, CPU));
  Instruction *Then =
      SplitBlockAndInsertIfThen(IsDue, Call.getIterator(), false);
  BasicBlock *Latch = Call.getParent();
  Call.moveBefore(Then->getIterator());

  // If lanes left straight after the call, they would join before it.
  Latch->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Latch);
  if (!Call.use_empty()) {
    PHINode *Result = B.CreatePHI(Call.getType(), 2);
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Call.getParent());
    Result->addIncoming(PoisonValue::get(Call.getType()), Round);
  }
  B.CreateCondBr(IsDue, Done, Round);
}

bool MyGPU::serializeCalls(Function &F, FunctionAnalysisManager &,
                           const TargetMachine &TM) {
  const Processor &CPU = TM.getSubtarget<MyGPUSubtarget>(F).getProcessor();
  if (!CPU.HasMaskStack)
    return false;
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isIndirectCall())
      Calls.push_back(Call);
  for (CallInst *Call : Calls)
    serialize(*Call, CPU);
  return !Calls.empty();
}
