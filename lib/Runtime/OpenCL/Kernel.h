//===-- Kernel.h - Kernels, and their arguments ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_OPENCL_KERNEL_H
#define MYGPU_LIB_RUNTIME_OPENCL_KERNEL_H

#include "Program.h"

namespace mygpu::opencl {

struct Memory;

struct Kernel : ObjectOf<Kernel, cl_kernel, CL_INVALID_KERNEL> {
  struct Binding {
    mygpu::Argument Value;
    /// A kernel does not keep the memory objects in its arguments alive.
    std::optional<std::weak_ptr<Memory>> Object;
  };

  /// \p Declared is one of the executable's kernels. Its owner is attached.
  Kernel(Ref<Program> Owner, const Signature &Declared);
  ~Kernel() override;

  const Ref<Program> Owner;
  const Ref<const Build> Executable;
  const Signature &Declared;
  const mygpu::Kernel &Entry;

  std::mutex Mutex;
  std::vector<std::optional<Binding>> Arguments;

  const runtime::LoadedModule &code() const { return *Executable->Loaded; }
  /// All zero if the source requires none.
  Dim3 requiredBlock() const;
};

} // namespace mygpu::opencl

#endif // MYGPU_LIB_RUNTIME_OPENCL_KERNEL_H
