//===-- Reports.h - What the user is told of device code ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_REPORTS_H
#define MYGPU_LIB_DRIVER_REPORTS_H

#include "Options.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mygpu {

class DeviceCompiler;

/// What -res-usage, -Rpass and -fsave-optimization-record ask for. None of them
/// changes the code.
struct Reports {
  static llvm::Expected<Reports> read(const llvm::opt::ArgList &Args);

  /// Whether the front end must keep the source's lines.
  bool needsLines() const { return !RemarkOptions.empty() || SavesRecord; }

  /// Sets up \p Compiler, which must have been made with RemarkOptions.
  void requestRecord(DeviceCompiler &Compiler) const;

  /// The file for the record of what becomes \p Output. \p Side, if there is
  /// one, tells it from other records of that source.
  std::string getRecordFile(llvm::StringRef Output, llvm::StringRef Side) const;

  /// If that is wanted, prints what each kernel of the code object \p Code
  /// uses.
  llvm::Error printResources(llvm::MemoryBufferRef Code) const;

  /// What LLVM is told of remarks.
  Command RemarkOptions;
  bool ShowsResources = false;

  bool SavesRecord = false;
  std::string RecordFormat = "yaml";
  /// A regular expression, or empty for all.
  std::string RecordPasses;
  /// Empty for the default.
  std::string RecordFile;
};

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_REPORTS_H
