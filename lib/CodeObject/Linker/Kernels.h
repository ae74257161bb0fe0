//===-- Kernels.h - What each linked kernel needs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_KERNELS_H
#define MYGPU_LIB_CODEOBJECT_LINKER_KERNELS_H

#include "../MCLayer.h"
#include "Linker.h"
#include "SymbolTable.h"

namespace mygpu {

struct LinkedKernels {
  /// Each descriptor covers all that its kernel can reach, and is valid.
  std::vector<InputFunction> Kernels;
  /// Where each live section of shared memory starts.
  llvm::DenseMap<const InputSection *, uint64_t> SharedOffsets;
  /// The offsets of the tentative joins that must go.
  llvm::DenseMap<const InputSection *, llvm::SmallVector<uint64_t, 2>>
      UnsafeJoins;
};

llvm::Expected<LinkedKernels> describeKernels(const SymbolTable &Symbols,
                                              const LinkOptions &Options,
                                              const MCLayer &MC);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_KERNELS_H
