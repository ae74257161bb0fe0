//===-- Arithmetic.h - PTX's rules for floating point ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// NVVM's intrinsics follow the same rules, so their importers use these too.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_ARITHMETIC_H
#define MYGPU_LIB_PTX_ARITHMETIC_H

namespace llvm {
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace mygpu::ptx {

/// \p X, or a zero if it is subnormal.
llvm::Value *flushSubnormal(llvm::IRBuilderBase &B, llvm::Value *X,
                            bool KeepSign = true);

/// \p X, clamped to the range from 0 to 1. A NaN gives 0.
llvm::Value *saturate(llvm::IRBuilderBase &B, llvm::Value *X);

/// Converts toward zero. That saturates, and a NaN gives 0, unless either type
/// has 64 bits: then it gives the top bit alone.
llvm::Value *truncateToInteger(llvm::IRBuilderBase &B, llvm::Value *X,
                               llvm::Type *To, bool IsSigned);

} // namespace mygpu::ptx

#endif
