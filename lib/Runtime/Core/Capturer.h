//===-- Capturer.h - Save the launches that MYGPU_CAPTURE asks for --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_CAPTURER_H
#define MYGPU_LIB_RUNTIME_CORE_CAPTURER_H

#include "Capture/Capture.h"
#include "mygpu/Driver.h"
#include "llvm/ADT/StringMap.h"

namespace mygpu::runtime {

/// One thread at a time may use it, while none changes the device's regions.
class Capturer {
public:
  /// Null unless the environment asks for captures.
  static llvm::Expected<std::unique_ptr<Capturer>> create();

  /// Saves the launch, if it is one of those chosen. Returns the file to delete
  /// unless the launch faults, or "". A failure is only a warning.
  std::string save(const Device &GPU, const Module &Code, const Kernel &Entry,
                   const LaunchConfig &Config);

  /// That of printf's log, which is not saved.
  uint64_t LogAddress = 0;

private:
  llvm::Error readLaunches(llvm::StringRef Text);

  std::string Folder;
  /// Part of a kernel's name.
  std::string Pattern;
  /// Of each kernel's launches, counted from 1: the first and last of each run.
  std::vector<std::pair<uint64_t, uint64_t>> Ranges;
  bool KeepsOnlyFaults = false;
  llvm::StringMap<uint64_t> NumLaunches;
  unsigned NumSaved = 0;
};

/// Lets a capture of the code in \p Output hold what that was compiled from.
/// Any thread may call it.
void noteSource(llvm::ArrayRef<Input> Inputs, const CompileOptions &Options,
                llvm::StringRef Output);

/// \p Name as part of a file's name.
std::string toFileName(llvm::StringRef Name);

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_CAPTURER_H
