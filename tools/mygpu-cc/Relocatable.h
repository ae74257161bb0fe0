//===-- Relocatable.h - Device code that links across files ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_RELOCATABLE_H
#define MYGPU_TOOLS_MYGPU_CC_RELOCATABLE_H

#include "llvm/Support/Error.h"

namespace mygpu {

/// Bitcode does not say where it ends, and the runtime is given no size.
llvm::Error wrapBitcode(llvm::StringRef From, llvm::StringRef To);

/// The bitcode that the program at \p Path holds, file by file.
std::vector<std::string> findEmbeddedBitcode(llvm::StringRef Path);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_RELOCATABLE_H
