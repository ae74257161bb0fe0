//===-- Driver.h - From source files to a code object ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_DRIVER_H
#define MYGPU_DRIVER_H

#include "mygpu/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace mygpu {

enum class OutputKind { Object, Assembly, Bitcode, TextualIR };

struct CompileOptions {
  std::string Processor = DefaultProcessor;
  /// 0 to 3.
  unsigned OptLevel = 2;
  OutputKind Output = OutputKind::Object;
  bool LineTables = false;
  std::optional<unsigned> MaxRegisters;
  /// Each thread's stack for recursion and dynamic allocas.
  std::optional<unsigned> DynamicStackBytes;

  /// Passed on to clang.
  std::vector<std::string> FrontendOptions;
  /// LLVM's options belong to the process, and the caller parses them. They are
  /// here only to appear in Steps.
  std::vector<std::string> LLVMOptions;

  /// The folder that holds the project's bin/ and lib/.
  std::string Prefix;
  /// If set, gets shell commands that do the same as the driver.
  llvm::raw_ostream *Steps = nullptr;
};

/// A failure that clang or the assembler has explained on standard error.
class ReportedError : public llvm::ErrorInfo<ReportedError> {
public:
  static char ID;

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;
};

/// Compiles and links \p Inputs, whose extensions say what they are. The file
/// \p Output is replaced in one step, and only on success. The text of an error
/// starts with its place.
llvm::Error compile(llvm::ArrayRef<std::string> Inputs, llvm::StringRef Output,
                    const CompileOptions &Options);

} // namespace mygpu

#endif // MYGPU_DRIVER_H
