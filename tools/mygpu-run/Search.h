//===-- Search.h - Find the fastest build of a kernel ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_SEARCH_H
#define MYGPU_TOOLS_MYGPU_RUN_SEARCH_H

#include "Compiler.h"
#include "PreparedLaunch.h"
#include "Tuning/MyGPUTuningFile.h"
#include "llvm/Support/JSON.h"

namespace mygpu {

struct Trial {
  llvm::MyGPU::KernelTuning Choice;
  /// Zero if it was rejected.
  uint64_t Cycles = 0;
  unsigned Registers = 0;
  std::string Rejection;
};

struct SearchResult {
  /// Those that gave new code, in order. The first is the default.
  std::vector<Trial> Trials;
  Trial Best;
  /// Of the best trial's branches, even if they did not help.
  std::optional<llvm::MyGPU::BranchCounts> Counts;
  /// The best trial's code.
  std::string Object;
  /// What the file held for other kernels, and the best choice for this one.
  llvm::MyGPU::TuningFile File;

  void print(llvm::raw_ostream &OS) const;
  llvm::json::Value toJSON() const;
};

/// Compiles the source that \p CC has in several ways, and times each.
/// It reads \p TuningPath if that exists, and writes no file of the user's.
llvm::Expected<SearchResult> searchForTuning(const LaunchRequest &Request,
                                             const Compiler &CC,
                                             llvm::StringRef TuningPath);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_SEARCH_H
