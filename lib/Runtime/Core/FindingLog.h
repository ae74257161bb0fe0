//===-- FindingLog.h - Hand findings to mygpu-check -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-check names a file in MYGPU_CHECK, and every process that it starts
/// appends lines of JSON to that: one when a kernel is first launched, and one
/// for each finding. Both ends come from one release, so the format is private.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_FINDINGLOG_H
#define MYGPU_LIB_RUNTIME_CORE_FINDINGLOG_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include <mutex>

namespace mygpu {
struct Kernel;
struct RunOptions;
} // namespace mygpu

namespace mygpu::runtime {

/// The kinds of finding, as mygpu-check names them.
inline constexpr llvm::StringLiteral FindingKinds[] = {
    "bounds", "freed", "uninitialized", "race", "barrier", "fault"};

/// Any thread may use it.
class FindingLog {
public:
  static constexpr llvm::StringLiteral Setting = "MYGPU_CHECK";

  /// Gives null unless the process is being checked.
  static llvm::Expected<std::unique_ptr<FindingLog>> open();

  /// Makes \p Options check a launch of \p Entry, for as long as this lives.
  void watch(RunOptions &Options, const Kernel &Entry);

private:
  FindingLog(llvm::StringRef Path, std::error_code &EC);
  void append(const std::string &Key, llvm::json::Object Line);

  std::mutex Mutex;
  llvm::raw_fd_ostream OS;
  llvm::StringSet<> Written;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_FINDINGLOG_H
