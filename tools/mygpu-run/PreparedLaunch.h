//===-- PreparedLaunch.h - A kernel that is ready to run ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H
#define MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H

#include "Arguments.h"
#include "Core/PrintLog.h"

namespace mygpu {

/// A launch as the command line gives it.
struct LaunchRequest {
  /// The file that the code came from, for messages.
  llvm::StringRef Path;
  llvm::StringRef KernelName;
  llvm::ArrayRef<std::string> Arguments;
  /// It has no arguments yet, and no barrier for the grid.
  LaunchConfig Config;
  RunOptions Options;
  bool IsCooperative = false;
};

/// A device of its own, with the code, the arguments and a heap in its memory.
class PreparedLaunch {
public:
  static llvm::Expected<PreparedLaunch> create(CodeObject Object,
                                               const LaunchRequest &Request);

  llvm::Expected<LaunchReport> run(RunOptions Options) {
    Options.IsAlone = [](const PausedLaunch &) { return true; };
    return GPU->launch(*Loaded, *Entry, Config, Options);
  }

  const CodeObject &object() const { return Loaded->object(); }
  const Kernel &kernel() const { return *Entry; }
  const LaunchConfig &config() const { return Config; }
  const BoundArguments &arguments() const { return Arguments; }

  /// Null if the object has no such symbol.
  const Symbol *findSymbol(llvm::StringRef Name) const;
  /// What the variable \p Sym holds now.
  llvm::ArrayRef<uint8_t> read(const Symbol &Sym);

  /// What the kernel's printf and assert have left in memory.
  runtime::PrintedText readPrinted();
  uint64_t getPrintCapacity() const;

private:
  PreparedLaunch() = default;

  llvm::Error provideHeap();
  llvm::Error providePrintLog();

  std::unique_ptr<Device> GPU;
  const Module *Loaded = nullptr;
  const Kernel *Entry = nullptr;
  LaunchConfig Config;
  BoundArguments Arguments;
  /// Null unless the kernel's printf takes a buffer that grows.
  std::unique_ptr<runtime::PrintLog> Log;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H
