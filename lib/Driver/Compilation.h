//===-- Compilation.h - One run of the driver -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_COMPILATION_H
#define MYGPU_LIB_DRIVER_COMPILATION_H

#include "mygpu/Driver.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"

namespace mygpu {

/// Each stage also prints the command that would do its work, so a stage and
/// its command must be changed together.
class Compilation {
public:
  Compilation(llvm::ArrayRef<std::string> Inputs, llvm::StringRef Output,
              const CompileOptions &Options);

  llvm::Error run(llvm::raw_pwrite_stream &OS);

private:
  /// A module, and the file that holds it in the printed steps.
  struct Unit {
    std::unique_ptr<llvm::Module> IR;
    std::string File;
  };
  using Command = std::vector<std::string>;

  // Frontend.cpp
  llvm::Expected<Unit> load(llvm::StringRef Path, unsigned Number);
  Command getClangCommand(llvm::StringRef Extension) const;
  llvm::Expected<Unit> compileSource(llvm::StringRef Path, unsigned Number);
  llvm::Expected<Unit> readIR(llvm::StringRef Path);
  llvm::Expected<Unit> linkUnits(llvm::MutableArrayRef<Unit> Units);
  llvm::Expected<Unit> linkLibraries(Unit Program);

  // Backend.cpp
  llvm::Error optimize(Unit &Program);
  llvm::Error generateCode(Unit &Program, llvm::raw_pwrite_stream &OS);

  // Assemble.cpp
  llvm::Error assemble(llvm::StringRef Path, llvm::raw_pwrite_stream &OS);

  // Driver.cpp
  llvm::Error createTargetMachine();
  void handleDiagnostic(const llvm::DiagnosticInfo &Info);
  /// The first error that LLVM has diagnosed, if there is one.
  llvm::Error takeDiagnosedError();
  std::string getStepFile(const llvm::Twine &Suffix) const;
  Command startCommand(llvm::StringRef Tool) const;
  void printStep(const Command &Words) const;

  llvm::ArrayRef<std::string> Inputs;
  std::string Output;
  const CompileOptions &Options;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::TargetMachine> TM;
  std::string FirstError;
};

llvm::Error makeError(const llvm::Twine &Place, const llvm::Twine &Message);

/// In lower case, however the name has it.
std::string getExtension(llvm::StringRef Path);

/// Reads a file, or standard input for "-", without any byte-order mark.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readInput(llvm::StringRef Path);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_COMPILATION_H
