//===-- Compiler.h - Have mygpu-cc build one source -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_COMPILER_H
#define MYGPU_TOOLS_MYGPU_RUN_COMPILER_H

#include "Tuning/MyGPUTuningFile.h"
#include "llvm/ADT/ArrayRef.h"

namespace mygpu {

struct Build {
  std::string Object;
  /// What the compiler printed.
  std::string Log;

  size_t countWarnings() const {
    return llvm::StringRef(Log).count("warning:");
  }
};

/// It starts mygpu-cc itself, so that what a search times is what the user's
/// own command will build.
struct Compiler {
  llvm::StringRef Source;
  llvm::ArrayRef<std::string> Options;
  /// If set, it is compiled, and Source is only the extension for its file.
  std::optional<llvm::StringRef> Contents;

  /// \p Tuning may be null. An error holds what the compiler printed.
  llvm::Expected<Build> build(const llvm::MyGPU::TuningFile *Tuning,
                              llvm::ArrayRef<llvm::StringRef> More = {}) const;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_COMPILER_H
