//===-- MyGPURelocatable.h - Modules that other objects complete ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module is either a whole program, or is *relocatable*: other objects may
/// call it, and it may use theirs. mygpu-choose-linking records which.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPURELOCATABLE_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPURELOCATABLE_H

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace llvm::MyGPU {

inline constexpr StringLiteral RelocatableFlag = "mygpu-relocatable";

/// Says that code in other objects may need its callers in lockstep.
inline constexpr StringLiteral LockstepCalleesFlag = "mygpu-lockstep-callees";

inline bool isFlagSet(const Module &M, StringRef Name) {
  auto *Value =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Name));
  return Value && !Value->isZero();
}

inline bool isRelocatable(const Module &M) {
  return isFlagSet(M, RelocatableFlag);
}

inline void setRelocatable(Module &M, bool Value) {
  M.setModuleFlag(Module::Max, RelocatableFlag, Value);
}

/// Whether code that the compiler cannot see may call \p F.
inline bool hasUnknownCallers(const Function &F) {
  return !isKernel(F) && !F.isDeclaration() &&
         (!F.hasLocalLinkage() || F.hasAddressTaken()) &&
         isRelocatable(*F.getParent());
}

/// Whether a call of \p F may run code that the compiler cannot see.
inline bool isLeftToLinker(const Function &F) {
  return (F.isDeclaration() || F.isInterposable()) &&
         isRelocatable(*F.getParent());
}

/// Whether \p GV stands for the shared memory that a launch sizes.
inline bool isSizedAtLaunch(const GlobalVariable &GV) {
  if (GV.getAddressSpace() != SharedSpace)
    return false;
  // MLIR defines such arrays, with no elements.
  if (auto *Array = dyn_cast<ArrayType>(GV.getValueType());
      Array && Array->getNumElements() == 0)
    return true;
  return GV.isDeclaration() && !isRelocatable(*GV.getParent());
}

/// Whether \p GV is a shared variable whose offset the linker is to choose.
/// Only once shared memory has been laid out.
inline bool isPlacedByLinker(const GlobalVariable &GV) {
  return GV.getAddressSpace() == SharedSpace && !GV.isAbsoluteSymbolRef() &&
         !isSizedAtLaunch(GV);
}

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MYGPURELOCATABLE_H
