//===-- Program.h - Both sides of CUDA and HIP ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_PROGRAM_H
#define MYGPU_TOOLS_MYGPU_CC_PROGRAM_H

#include "CommandLine.h"

namespace mygpu {

/// Makes the host's objects, or links them. It gives false, and writes nothing,
/// if the inputs turn out to be only kernels, with no main().
llvm::Expected<bool> buildProgram(const CommandLine &Line);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_PROGRAM_H
