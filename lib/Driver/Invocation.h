//===-- Invocation.h - What a command line asks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_INVOCATION_H
#define MYGPU_LIB_DRIVER_INVOCATION_H

#include "Driver/Frontend/MakeRule.h"
#include "Reports.h"

namespace mygpu {

enum class InputType : uint8_t {
  OpenCL,
  CUDA,
  HIP,
  IR,
  PTX,
  Assembly,
  C,
  CXX,
  /// An object or a library.
  Object,
  /// Such as -lm, whose place among the files matters.
  LinkerOption,
};

struct InputFile {
  std::string Name;
  InputType Type;

  bool isSource() const { return Type < InputType::Object; }
  bool isOffload() const {
    return Type == InputType::CUDA || Type == InputType::HIP;
  }
};

/// The last thing that the driver does. All but the first three are for the
/// host.
enum class Action : uint8_t {
  PreprocessDeviceCode,
  /// Runs the device's front end, and writes at most a rule for make.
  CheckDeviceCode,
  CompileDeviceCode,
  /// Runs the front ends of both sides, and writes only rules for make.
  ScanDependencies,
  Preprocess,
  /// Writes C++ that holds what Compile would put in the object.
  Translate,
  Compile,
  Archive,
  DeviceLink,
  Link,
};

/// It follows from the options and the names of the files, and from nothing
/// that is in them.
struct Invocation {
  static llvm::Expected<Invocation> create(const llvm::opt::ArgList &Args);

  bool isDeviceOnly() const { return Last <= Action::CompileDeviceCode; }
  /// False if at most a rule for make is written.
  bool writesCode() const {
    return Last != Action::CheckDeviceCode && Last != Action::ScanDependencies;
  }
  /// Whether each source of device code has an output of its own.
  bool compilesEachAlone() const {
    return Options.Relocatable && Output.empty() &&
           Options.Output <= OutputKind::Assembly;
  }
  /// The first of Processors whose warps are as wide as those of \p Processor.
  /// The front end's output depends on nothing else, so the two share it.
  llvm::StringRef getFirstOfWidth(llvm::StringRef Processor) const;
  /// The file that \p Source ends up in.
  std::string getOutputFor(llvm::StringRef Source) const;
  std::string getDefaultNameFor(llvm::StringRef Source) const;
  std::string getRuleFileFor(llvm::StringRef Source) const;
  /// The rule for \p Sources, which have included \p Read. It is empty if none
  /// is wanted. It fails if an output would overwrite any of these files.
  llvm::Expected<std::string> makeRule(llvm::ArrayRef<Input> Sources,
                                       std::vector<Dependency> Read) const;
  llvm::Error checkNotOverwritten(llvm::StringRef Path,
                                  llvm::StringRef Source) const;

  Action Last = Action::Link;
  std::vector<InputFile> Inputs;
  /// What is linked with the device code of each source of a program.
  std::vector<InputFile> DeviceInputs;
  /// Empty for the default.
  std::string Output;
  /// Where a default one goes, and where --save-temps keeps the stages.
  std::string OutputFolder;
  std::string TempFolder;
  /// That of a code object's default name, without the dot.
  std::string CodeExtension;
  std::optional<MakeRule> Rule;
  std::string RuleFile;

  /// Its FrontendOptions are for both sides.
  CompileOptions Options;
  /// For clang on the device's side only.
  Command DeviceOptions;
  /// For the host's compiler and linker only.
  Command HostOptions;
  /// All that code is built for. Options has the first.
  std::vector<std::string> Processors;
  /// False if that is the default one, and no option has said so.
  bool StatesProcessor = false;
  Reports Wanted;
  /// The vendor's compiler that we stand in for, if any.
  std::string StandIn;
  /// Empty if there is none. Options passes it on.
  std::string TuningFile;
  std::string FigureFile;

  bool PrintsSteps = false;
  bool IsDryRun = false;
  bool IsHostOnly = false;
  bool SavesTemps = false;
  bool UsesOpenMP = false;
  /// Whether device code is linked across files, when the program runs.
  bool IsRelocatable = false;
};

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_INVOCATION_H
