//===-- Relay.h - Show what checked processes have found ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CHECK_RELAY_H
#define MYGPU_TOOLS_MYGPU_CHECK_RELAY_H

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include <map>

namespace mygpu::check {

/// Reads the other end of runtime::FindingLog.
class Relay {
public:
  Relay(llvm::sys::fs::file_t Log, llvm::ArrayRef<std::string> Ignored,
        llvm::raw_ostream &OS)
      : Log(Log), Ignored(Ignored), OS(OS) {}

  /// Shows the findings that have come since the last call.
  llvm::Error poll();
  void summarize() const;

  bool hasLaunches() const { return NumKernels; }
  bool hasFindings() const { return !Counts.empty(); }

private:
  llvm::Error take(llvm::StringRef Line);

  llvm::sys::fs::file_t Log;
  llvm::ArrayRef<std::string> Ignored;
  llvm::raw_ostream &OS;
  /// The start of a line that is still being written.
  llvm::SmallString<0> Pending;
  llvm::StringSet<> Keys;
  /// By kind.
  std::map<std::string, unsigned> Counts;
  unsigned NumKernels = 0;
  unsigned NumIgnored = 0;
  bool LacksLines = false;
};

} // namespace mygpu::check

#endif // MYGPU_TOOLS_MYGPU_CHECK_RELAY_H
