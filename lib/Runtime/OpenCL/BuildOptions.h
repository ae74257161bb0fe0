//===-- BuildOptions.h - The options of a build or a link -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_OPENCL_BUILDOPTIONS_H
#define MYGPU_LIB_RUNTIME_OPENCL_BUILDOPTIONS_H

#include "mygpu/Driver.h"
#include "llvm/Support/Error.h"

namespace mygpu::opencl {

struct BuildOptions {
  CompileOptions Driver;
  bool CreatesLibrary = false;

  /// Of clBuildProgram and clCompileProgram, and of clLinkProgram.
  static llvm::Expected<BuildOptions> forCompiling(llvm::StringRef Text);
  static llvm::Expected<BuildOptions> forLinking(llvm::StringRef Text);
};

} // namespace mygpu::opencl

#endif // MYGPU_LIB_RUNTIME_OPENCL_BUILDOPTIONS_H
