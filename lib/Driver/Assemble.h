//===-- Assemble.h - From text to a code object ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_ASSEMBLE_H
#define MYGPU_LIB_DRIVER_ASSEMBLE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mygpu {

/// Faults in \p Text go to standard error, and give a ReportedError.
llvm::Error assemble(llvm::TargetMachine &TM,
                     std::unique_ptr<llvm::MemoryBuffer> Text,
                     llvm::raw_pwrite_stream &OS);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_ASSEMBLE_H
