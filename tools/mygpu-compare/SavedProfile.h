//===-- SavedProfile.h - A profile, read from its file --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_COMPARE_SAVEDPROFILE_H
#define MYGPU_TOOLS_MYGPU_COMPARE_SAVEDPROFILE_H

#include "llvm/Support/JSON.h"
#include <map>

namespace mygpu {

/// Cycles of the launch, as a mean over its sub-cores, by reason.
using CyclesByReason = std::map<std::string, double>;

struct SavedLine {
  CyclesByReason Cycles;
  /// Of its text, if the report has that.
  std::optional<int64_t> Hash;
};

/// The lines that ran, by number. Zero is for code of no one line.
using SavedFile = std::map<uint64_t, SavedLine>;

struct SavedFinding {
  std::string Kind;
  uint64_t Cycles = 0;
  /// Empty without line tables.
  std::string Path;
  uint64_t Line = 0;
};

struct SavedProfile {
  /// Takes a JSON report or a page, of any release.
  static llvm::Expected<SavedProfile> read(llvm::StringRef Path);

  llvm::json::Object Report;
  std::string Kernel;
  std::string Processor;
  /// Names and values, always the same ones. The first is the cycles.
  std::vector<std::pair<llvm::StringRef, uint64_t>> Figures;
  /// By path, which is empty for code without line tables.
  std::map<std::string, SavedFile> Files;
  double IdleCycles = 0;
  std::vector<SavedFinding> Findings;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_COMPARE_SAVEDPROFILE_H
