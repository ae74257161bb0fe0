//===-- Assemble.h - From text to a code object ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_DEVICE_ASSEMBLE_H
#define MYGPU_LIB_DRIVER_DEVICE_ASSEMBLE_H

#include "Driver/Basic/DiagnosticLog.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mygpu {

/// Assembles the first buffer of \p Sources, and gives the processor's name.
llvm::Expected<std::string> assemble(llvm::TargetMachine &TM,
                                     llvm::SourceMgr &Sources,
                                     llvm::raw_pwrite_stream &OS,
                                     DiagnosticLog &Log);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_DEVICE_ASSEMBLE_H
