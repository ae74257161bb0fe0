//===-- PreparedLaunch.h - A kernel that is ready to run ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H
#define MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H

#include "Arguments.h"
#include "Capture/Capture.h"
#include "Core/PrintLog.h"

namespace mygpu {

/// A launch as the command line gives it.
struct LaunchRequest {
  /// The file that the code came from, for messages.
  llvm::StringRef Path;
  llvm::StringRef KernelName;
  /// For a replay, which has its arguments, the values of --save.
  llvm::ArrayRef<std::string> Arguments;
  /// Unless it is a replay's, it has no arguments yet, and no barrier for the
  /// grid.
  LaunchConfig Config;
  RunOptions Options;
  bool IsCooperative = false;
  /// Null unless it is a replay.
  const capture::Reader *Capture = nullptr;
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

  const Module &module() const { return *Loaded; }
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
  /// Prints what has not been printed yet, with assertions on the standard
  /// error.
  void showPrinted(llvm::raw_ostream &OS);

private:
  PreparedLaunch() = default;

  llvm::Error load(CodeObject Object, const LaunchRequest &Request);
  llvm::Error restoreMemory(const capture::Reader &Saved);
  llvm::Error loadOverCapture(CodeObject Object,
                              const capture::Manifest &Launch);
  llvm::Error bindCapturedArguments(const LaunchRequest &Request);
  llvm::Error provideHeap();
  llvm::Error providePrintLog();
  uint64_t getPrintCapacity() const;

  /// A replay's memory.
  std::vector<std::unique_ptr<uint8_t, void (*)(void *)>> Stores;
  std::unique_ptr<Device> GPU;
  const Module *Loaded = nullptr;
  const Kernel *Entry = nullptr;
  LaunchConfig Config;
  BoundArguments Arguments;
  /// Null unless the kernel's printf takes a buffer that grows.
  std::unique_ptr<runtime::PrintLog> Log;
  /// The address and size that it has in a replay, if the program had one.
  std::array<uint64_t, 2> SavedLog = {};
  /// How much of the output and of the assertions has been shown, if there is
  /// no log. A buffer is read from its start each time.
  size_t OutputShown = 0, AssertionsShown = 0;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_PREPAREDLAUNCH_H
