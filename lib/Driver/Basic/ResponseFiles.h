//===-- ResponseFiles.h - Words that come from a file ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_BASIC_RESPONSEFILES_H
#define MYGPU_LIB_DRIVER_BASIC_RESPONSEFILES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

namespace mygpu {

/// Replaces each @FILE among \p Words, and each of nvcc's --options-file, with
/// the words of that file. \p Memory holds the new ones.
llvm::Error expandResponseFiles(llvm::SmallVectorImpl<const char *> &Words,
                                llvm::BumpPtrAllocator &Memory);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_BASIC_RESPONSEFILES_H
