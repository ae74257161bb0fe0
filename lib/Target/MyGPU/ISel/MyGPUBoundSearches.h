//===-- MyGPUBoundSearches.h - Keep compile time linear ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUBOUNDSEARCHES_H
#define MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUBOUNDSEARCHES_H

namespace llvm {
class BasicBlock;

namespace MyGPU {
/// Cuts \p Block into pieces of about -mygpu-max-block-size instructions.
/// Returns whether it was longer than that.
bool splitLongBlock(BasicBlock &Block);
} // namespace MyGPU
} // namespace llvm

#endif
