//===-- ToolChain.h - Clang's commands for a program ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_OFFLOAD_TOOLCHAIN_H
#define MYGPU_LIB_DRIVER_OFFLOAD_TOOLCHAIN_H

#include "Driver/Invocation.h"

namespace mygpu::toolchain {

/// What the device's front end is told of \p Source, which is CUDA or HIP.
Command getDeviceOptions(const Invocation &Inv, const InputFile &Source);

/// The path of a report on \p Source, with any extension.
std::string getReportPath(const Invocation &Inv, llvm::StringRef Source);

/// Whether the host's side of \p Source stops at IR on its way to an object.
/// If it does not, the messages of code generation have their lines.
bool hasHostIRStage(const Invocation &Inv, const InputFile &Source);

/// Compiles that side to unoptimized bitcode if it has that stage, or else to
/// an object. With -E, it only preprocesses. \p Processor gives warpSize.
Command getHostCompiler(const Invocation &Inv, const InputFile &Source,
                        llvm::StringRef Processor, llvm::StringRef Output);

/// Optimizes that \p IR, and makes an object of it, or for -cuda assembly.
Command getHostBackend(const Invocation &Inv, const InputFile &Source,
                       llvm::StringRef IR, llvm::StringRef Output);

/// Makes an object with nothing in it.
Command getEmptyObject(llvm::StringRef Output);

/// Links \p Inputs, which are files and options, with our runtime.
Command getLinker(const Invocation &Inv, const Command &Inputs,
                  llvm::StringRef Output);

} // namespace mygpu::toolchain

#endif // MYGPU_LIB_DRIVER_OFFLOAD_TOOLCHAIN_H
