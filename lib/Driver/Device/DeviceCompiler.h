//===-- DeviceCompiler.h - From sources to a code object ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_DEVICE_DEVICECOMPILER_H
#define MYGPU_LIB_DRIVER_DEVICE_DEVICECOMPILER_H

#include "Driver/Frontend/ClangRunner.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {
class CrashRecoveryContext;
} // namespace llvm

namespace mygpu {

struct ObjectFile;

/// A process runs these for one set of LLVM's options, and ends once one has
/// failed: it sets those options and signal handlers, frees nothing after a
/// crash, and exits if the input is nested too deeply. compile() has no such
/// limits.
///
/// Each stage also prints the command that would do its work, so a stage and
/// its command must be changed together.
class DeviceCompiler {
public:
  /// It is never freed: that takes time, and after a crash it is not safe.
  static DeviceCompiler &create(llvm::ArrayRef<Input> Inputs,
                                const CompileOptions &Options);

  /// Has run() print shell commands that would write the same to \p Path.
  void printStepsTo(llvm::raw_ostream &OS, llvm::StringRef Path) {
    Steps = &OS;
    Output = Path;
  }

  /// For inputs whose own names would mean nothing to the user.
  void nameInputsInDiagnostics(llvm::StringRef Name) {
    AllInputs = Name;
    HasOtherName = true;
  }

  /// Has run() keep the remarks of the passes that match \p Passes, or of all
  /// if that is empty, for takeRemarks() to give in LLVM's \p Format.
  void recordRemarks(llvm::StringRef Format, llvm::StringRef Passes);
  std::string takeRemarks();

  CompileResult run();
  /// Gives the text of the inputs, which must be sources, as run() sees it.
  CompileResult preprocess();
  /// Runs the clang command \p Words on the one input, and gives its output.
  /// The two sides of a source share their warnings and dependencies this way.
  CompileResult runHostFrontend(const Command &Words);

  /// Prints the log of \p Done, and gives its output. If the compiler itself
  /// was at fault, it aborts.
  llvm::Expected<std::string> report(CompileResult Done) const;

  llvm::ArrayRef<Dependency> dependencies() const { return Clang.Dependencies; }

  /// The first input that is machine code, and so names its own processor. Both
  /// are empty if there is none.
  struct MachineCode {
    std::string File, Processor;
  };
  const MachineCode &getFirstMachineCode() const { return FirstCode; }

private:
  DeviceCompiler(llvm::ArrayRef<Input> Inputs, const CompileOptions &Options);

  /// A module, and the file that holds it in the printed steps.
  struct Unit {
    std::unique_ptr<llvm::Module> IR;
    std::string File;
    /// The input that it came from.
    std::string Name;
  };

  // Frontend.cpp
  llvm::Expected<Unit> load(const Input &Source, unsigned Number);
  llvm::Expected<Unit> loadPTX(const Input &Source, unsigned Number);
  Command getClangCommand(Language Lang) const;
  llvm::Expected<std::unique_ptr<llvm::Module>>
  readIR(llvm::MemoryBufferRef Buffer);
  llvm::Expected<Unit> linkUnits(llvm::MutableArrayRef<Unit> Units);
  llvm::Expected<Unit> linkLibraries(Unit Program);

  // Backend.cpp
  void applyLimits(llvm::Module &M) const;
  void chooseLinking(llvm::Module &M, bool IsRelocatable);
  llvm::Error optimize(Unit &Program);
  llvm::Error generateCode(Unit &Program, llvm::raw_pwrite_stream &OS);

  // Assemble.cpp
  llvm::Error assemble(const Input &Source, llvm::raw_pwrite_stream &OS);

  // Link.cpp
  struct Part;
  llvm::Error checkComplete(llvm::StringRef Object);
  llvm::Error link(llvm::raw_pwrite_stream &OS);
  llvm::Error readPart(llvm::MemoryBufferRef Buffer, Part &Result);
  llvm::Error readParts(const Input &Source, std::vector<Part> &Parts);
  llvm::Expected<std::unique_ptr<llvm::Module>>
  loadBuiltins(llvm::ArrayRef<llvm::StringRef> Names);
  llvm::Expected<std::unique_ptr<ObjectFile>>
  compileToObject(llvm::MutableArrayRef<Unit> Units, llvm::StringRef Name);

  // DeviceCompiler.cpp
  llvm::Error compile(llvm::MutableArrayRef<Unit> Units, bool IsRelocatable,
                      llvm::raw_pwrite_stream &OS);
  CompileResult
  runSafely(llvm::function_ref<llvm::Error(llvm::raw_svector_ostream &)> Work);
  llvm::Error runStages(llvm::raw_pwrite_stream &OS);
  llvm::Error createTargetMachine();
  void handleFatalError(llvm::StringRef Reason, bool IsInternal);
  std::string getStepFile(const llvm::Twine &Suffix) const;
  Command startCommand(llvm::StringRef Tool) const;
  void printStep(const Command &Words) const;

  llvm::ArrayRef<Input> Inputs;
  const CompileOptions &Options;
  MachineCode FirstCode;
  /// What tells opt and llc of the choice that compile() has made.
  Command LinkingOptions;
  std::string Remarks;
  llvm::raw_string_ostream RemarkStream{Remarks};
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::TargetMachine> TM;

  CompileResult Result;
  DiagnosticLog Log{Result};
  ClangRunner Clang;
  /// The place of a diagnostic that has no better one.
  std::string AllInputs;
  bool HasOtherName = false;

  llvm::CrashRecoveryContext *Recovery = nullptr;
  /// LLVM's reader trusts its input, so a crash in it is that input's fault.
  std::optional<std::string> BeingRead;
  bool HasCrashed = false;

  llvm::raw_ostream *Steps = nullptr;
  std::string Output = "-";
};

/// The folder of CUDA's and HIP's headers.
std::string getHeaderFolder();

/// What clang needs for either side of CUDA or HIP. \p Processor must be known.
Command getOffloadOptions(Language Lang, llvm::StringRef Processor);

/// The text of \p Source, without any byte-order mark.
llvm::MemoryBufferRef getBuffer(const Input &Source);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_DEVICE_DEVICECOMPILER_H
