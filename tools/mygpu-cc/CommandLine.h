//===-- CommandLine.h - The options of mygpu-cc ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_COMMANDLINE_H
#define MYGPU_TOOLS_MYGPU_CC_COMMANDLINE_H

#include "MakeRule.h"

namespace mygpu {

class CommandLine {
public:
  /// \p Arguments lacks the program's name.
  llvm::Error parse(llvm::ArrayRef<const char *> Arguments);

  /// What to print instead of compiling.
  llvm::StringRef Answer;

  CompileOptions Options;
  /// Their contents are yet to be read.
  std::vector<Input> Inputs;
  bool WantsSteps = false;

  bool WantsOutput = true;
  std::string Output;

  bool WantsRule = false;
  MakeRule Rule;
  std::string RuleFile;

private:
  llvm::Error parseWords(llvm::ArrayRef<const char *> Words);
  bool parseDependencyOption(llvm::StringRef Word, llvm::StringRef Value);
  llvm::Error addInput(llvm::StringRef Path);
  void chooseOutputs();

  std::optional<Language> StatedLanguage;
  bool WantsText = false;
  bool WantsIR = false;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_COMMANDLINE_H
