//===-- MyGPUIRUtils.h - What the IR passes share -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUIRUTILS_H
#define MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUIRUTILS_H

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPU.h"
#include "MyGPUBuiltins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace llvm::MyGPU {

/// The integer, or vector of words, that moves \p Bytes in one access.
Type *getAccessType(LLVMContext &Context, unsigned Bytes);

/// These take a load, a store, an atomicrmw or a cmpxchg.
Type *getAtomicType(const Instruction &Access);
Align getAtomicAlignment(const Instruction &Access);

/// Reports an error, and empties the module so that no later pass meets what
/// was refused. Every pointer into the module then dangles.
void refuse(Instruction &Where, const Twine &Message);
void refuse(GlobalValue &Where, const Twine &Message);

CallInst *callBuiltin(IRBuilderBase &B, Builtin ID,
                      ArrayRef<Value *> Args = {});

/// True for a call that is not of an intrinsic, a built-in or inline assembly.
bool isRealCall(const Instruction &I);

/// Whether \p I is a warp operation or a barrier, or assembly that may hold
/// one.
bool involvesOtherLanes(const Instruction &I, const TargetMachine &TM);

/// Whether all lanes that come to \p I must come together. On a mask stack, no
/// warp operation or barrier waits for lanes that are not running.
bool needsJoinedWarp(const Instruction &I, const TargetMachine &TM);

/// The same, or whether \p I calls a function that may hold such an
/// instruction.
bool needsLockstep(const Instruction &I, const TargetMachine &TM);

/// Whether the warps that run \p F have a mask stack.
bool hasMaskStack(const Function &F, const TargetMachine &TM);

/// Whether the block of \p CAS repeats only while \p CAS fails, each time
/// expecting what it last saw. It fails only when another thread has succeeded.
bool isLockFreeRetry(const AtomicCmpXchgInst &CAS);

/// What \p Call names, even with another type. Null for an indirect call.
inline Function *getCallee(const CallBase &Call) {
  return dyn_cast<Function>(Call.getCalledOperand());
}

/// Whether \p F is one of NVVM's operations on the barriers of a block.
bool isNVVMBarrier(const Function &F);

/// Whether other threads may write memory while a thread is at \p I.
bool isBarrier(const Instruction &I);

/// Whether \p I may call code that only the linker will know.
bool callsOtherObject(const Instruction &I);

/// A launcher finds a kernel by name, even a static one or a template.
void exportKernel(Function &Kernel, bool MayBeWeak);

/// Returns true if there were any.
bool dropDeadGlobals(Module &M);

/// Keeps the optimizer from moving any access across \p Barrier.
void fenceBarrier(Instruction &Barrier);

/// Builds the quotient or remainder \p I from an \p Unsigned one of magnitudes.
Value *divideMagnitudes(
    IRBuilderBase &B, Instruction &I,
    function_ref<Value *(Value *, Value *, bool IsQuotient)> Unsigned);

/// Pins down a value that an expansion reads twice or branches on.
Value *freezeIfNeeded(IRBuilderBase &B, Value *V);

/// Builds a \p Result by calling \p Scalar on the matching elements of
/// \p Operands, or on the operands themselves where they are scalars.
Value *mapElements(IRBuilderBase &B, Type *Result, ArrayRef<Value *> Operands,
                   function_ref<Value *(ArrayRef<Value *>)> Scalar);

/// A function of type \p Ty that has taken the name, the body and the uses of
/// \p Old. The caller sees to the arguments, and then erases \p Old.
Function &changeType(Function &Old, FunctionType *Ty);

/// Gives the uses and the name of \p Old to \p New, and erases \p Old.
void replaceAndErase(Instruction &Old, Value *New);

} // namespace llvm::MyGPU

#endif
