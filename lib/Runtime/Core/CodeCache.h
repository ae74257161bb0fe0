//===-- CodeCache.h - Keep code objects between runs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_CODECACHE_H
#define MYGPU_LIB_RUNTIME_CORE_CODECACHE_H

#include "mygpu/Driver.h"

namespace mygpu::runtime {

/// Does what compile() does for one input of IR, but keeps the result on disk.
/// Source is not cached, because it depends on whatever it includes. A cache
/// that is damaged or cannot be written only costs time.
CompileResult compileCached(const Input &IR, const CompileOptions &Options);

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_CODECACHE_H
