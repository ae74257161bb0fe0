//===-- ClangRunner.h - Run clang's front end in this process -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Starting clang takes longer than parsing a small kernel does. As a library
/// it also reads from memory, and gives diagnostics and dependencies as data.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_FRONTEND_CLANGRUNNER_H
#define MYGPU_LIB_DRIVER_FRONTEND_CLANGRUNNER_H

#include "Driver/Basic/Command.h"
#include "Driver/Basic/DiagnosticLog.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace mygpu {

/// A file that an input includes.
struct Dependency {
  std::string Path;
  bool IsSystemHeader;
};

class ClangRunner {
public:
  ClangRunner(DiagnosticLog &Log, llvm::ArrayRef<Header> Headers)
      : Log(Log), Headers(Headers) {}

  /// \p Words is a clang command that compiles \p Source to bitcode, or plain
  /// C or C++ to an object, or that preprocesses it. A warning that an earlier
  /// run has given is not given again.
  llvm::Error run(const Command &Words, const Input &Source,
                  llvm::SmallVectorImpl<char> &Output);

  /// Of all runs so far.
  std::vector<Dependency> Dependencies;

private:
  /// Does what clang's driver does, up to starting the front end.
  llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
  createInvocation(const Command &Words);

  DiagnosticLog &Log;
  llvm::ArrayRef<Header> Headers;
  llvm::StringSet<> Warnings;
};

/// To ask for remarks, even for none, makes clang keep the source's lines in
/// the IR, and out of the object.
inline constexpr char KeepLinesOption[] = "-Rpass=^$";

/// Sets LLVM's options, for the rest of this process.
llvm::Error parseLLVMOptions(llvm::ArrayRef<std::string> Options);

/// A name that clang takes for a file's, and not for an option.
std::string getPathForClang(llvm::StringRef Name);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_FRONTEND_CLANGRUNNER_H
