//===-- Driver.h - From source to a code object ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compiles in memory. LLVM ends its process on some bad input, so the work is
/// done in another: docs/how-to/embedding.md says how. Link MyGPUKit.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_DRIVER_H
#define MYGPU_DRIVER_H

#include "mygpu/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace mygpu {

/// Of CUDA and HIP, only device code is compiled. IR is text or bitcode. An
/// Object is one of ours, bitcode, or an archive of those.
enum class Language { OpenCL, CUDA, HIP, IR, PTX, Assembly, Object };

struct Input {
  /// What diagnostics and line tables call it. No such file need exist.
  std::string Name;
  Language Lang = Language::IR;
  std::string Contents;
};

/// What #include finds under \p Name, ahead of any folder that -I names.
struct Header {
  std::string Name;
  std::string Contents;
};

enum class OutputKind {
  Object,
  Assembly,
  /// Optimized, with the built-ins linked.
  Bitcode,
  TextualIR,
  /// The inputs joined, and no more: not optimized, with the front end's
  /// metadata, and without the built-ins. It can be an input again.
  UnlinkedBitcode,
};

struct CompileOptions {
  std::string Processor = DefaultProcessor;
  /// 0 to 3.
  unsigned OptLevel = 2;
  OutputKind Output = OutputKind::Object;
  /// Whether an object, or assembly, is for a later link.
  bool Relocatable = false;
  bool LineTables = false;
  std::optional<unsigned> MaxRegisters;
  /// Each thread's stack for recursion and dynamic allocas.
  std::optional<unsigned> DynamicStackBytes;

  /// Words of clang's command line, which come after the driver's own.
  std::vector<std::string> FrontendOptions;
  /// What follows -mllvm. They hold for this compilation only.
  std::vector<std::string> LLVMOptions;
  std::vector<Header> Headers;
};

struct Diagnostic {
  enum SeverityType { Error, Warning, Remark, Note };

  SeverityType Severity = Error;
  /// Empty if it is about no file.
  std::string File;
  /// From 1, or 0 if unknown.
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Message;
};

struct CompileResult {
  /// If not, Output is empty, and at least one diagnostic is an error.
  bool Succeeded = false;
  std::string Output;
  std::vector<Diagnostic> Diagnostics;
  /// The diagnostics as a compiler prints them, with source lines and carets.
  std::string Log;
};

/// Compiles \p Inputs and links them, as docs/reference/linking.md says. Any
/// number of threads may call it at once. Whatever the input, it returns, and
/// prints nothing. Relative paths start from the current folder.
CompileResult compile(llvm::ArrayRef<Input> Inputs,
                      const CompileOptions &Options = {});

/// The folder that holds the project's bin/ and lib/, found from where this
/// code was loaded.
llvm::StringRef getPrefix();

} // namespace mygpu

#endif // MYGPU_DRIVER_H
