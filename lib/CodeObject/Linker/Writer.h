//===-- Writer.h - Join sections into a code object -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_WRITER_H
#define MYGPU_LIB_CODEOBJECT_LINKER_WRITER_H

#include "Kernels.h"

namespace mygpu {

llvm::Expected<std::string> writeCodeObject(const SymbolTable &Symbols,
                                            const LinkedKernels &Kernels,
                                            MCLayer &MC);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_WRITER_H
