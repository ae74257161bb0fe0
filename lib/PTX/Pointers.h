//===-- Pointers.h - Find the pointers among PTX's integers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_POINTERS_H
#define MYGPU_LIB_PTX_POINTERS_H

namespace llvm {
class Function;
class IRBuilderBase;
class PointerType;
class Type;
class Value;
} // namespace llvm

namespace mygpu::ptx {

/// The integer of type \p Ty that is the address of \p Pointer.
llvm::Value *createAddress(llvm::IRBuilderBase &B, llvm::Value *Pointer,
                           llvm::Type *Ty);

/// The pointer of type \p Ty that has \p Address.
llvm::Value *createPointer(llvm::IRBuilderBase &B, llvm::Value *Address,
                           llvm::PointerType *Ty);

/// Redoes on pointers the arithmetic that gives addresses. A kernel's parameter
/// that proves to be a pointer becomes one, in a function that replaces \p F.
void recoverPointers(llvm::Function &F);

} // namespace mygpu::ptx

#endif
