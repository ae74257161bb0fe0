//===-- MyGPUSourceFiles.h - Whose code a source file is ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSOURCEFILES_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSOURCEFILES_H

#include "llvm/ADT/StringRef.h"

namespace llvm::MyGPU {

/// True for our headers, clang's and the system's. DWARF does not mark them.
inline bool isToolchainHeader(StringRef Path) {
  return Path.contains("/lib/mygpu/include/") || Path.contains("/lib/clang/") ||
         Path.contains("/include/c++/") || Path.starts_with("/usr/include/");
}

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSOURCEFILES_H
