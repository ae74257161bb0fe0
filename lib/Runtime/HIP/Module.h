//===-- Module.h - Code, loaded by name or built in -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_HIP_MODULE_H
#define MYGPU_LIB_RUNTIME_HIP_MODULE_H

#include "Context.h"

namespace mygpu::hip {

// Module.cpp

/// The bytes of the code object at \p Image, which no API gives a size. Only
/// its first few if it is not one.
llvm::StringRef measureCodeObject(const void *Image);
/// Says on the standard error why it fails.
hipError_t loadModule(Context &Ctx, llvm::MemoryBufferRef Bytes,
                      ModuleRef &Loaded);

// Registry.cpp

/// \p Handle is a kernel's address on the host, or a hipFunction_t.
hipError_t findFunction(Context &Ctx, const void *Handle, Function *&Found);
/// \p Symbol is a variable's address on the host.
hipError_t findVariable(Context &Ctx, const void *Symbol, Variable &Found);
/// Lets kernels reach the managed variables that they cannot yet.
hipError_t mapManagedVariables(Context &Ctx);

} // namespace mygpu::hip

#endif // MYGPU_LIB_RUNTIME_HIP_MODULE_H
