//===-- CodeCache.h - Keep code objects between runs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_CODECACHE_H
#define MYGPU_LIB_RUNTIME_CORE_CODECACHE_H

#include "mygpu/Driver.h"

namespace mygpu::runtime {

/// Does what compile() does for IR and PTX, but keeps the result on disk. Other
/// inputs are not cached, because they may name more files. A cache that is
/// damaged or cannot be written only costs time.
CompileResult compileCached(llvm::ArrayRef<Input> Inputs,
                            const CompileOptions &Options);

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_CODECACHE_H
