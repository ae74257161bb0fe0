//===-- Program.h - Programs ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_OPENCL_PROGRAM_H
#define MYGPU_LIB_RUNTIME_OPENCL_PROGRAM_H

#include "Binary.h"
#include "Context.h"
#include "Core/LoadedModule.h"

namespace mygpu::opencl {

/// What the last build, compilation or link left. It never changes.
struct Build {
  cl_build_status Status = CL_BUILD_NONE;
  std::string Options;
  std::string Log;
  Binary Result;
  /// Only of an executable.
  runtime::ModuleRef Loaded;

  llvm::Error load();
};

struct Program : ObjectOf<Program, cl_program, CL_INVALID_PROGRAM> {
  explicit Program(Ref<Context> Owner) : Owner(std::move(Owner)) {}

  const Ref<Context> Owner;
  /// What it was created from. A program that was linked has neither.
  std::optional<std::string> Source;
  std::optional<Binary> Given;

  Ref<const Build> build() const;
  /// Starts a build, unless one is under way or a kernel is attached.
  bool beginBuild();
  void endBuild(Build Outcome);

  /// Returns the executable, if there is one, and holds off builds until the
  /// matching detach().
  Ref<const Build> attach();
  void detach();

private:
  mutable std::mutex Mutex;
  Ref<const Build> Current = std::make_shared<Build>();
  unsigned NumAttached = 0;
};

} // namespace mygpu::opencl

#endif // MYGPU_LIB_RUNTIME_OPENCL_PROGRAM_H
