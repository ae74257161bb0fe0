//===-- Options.h - Parse the options of Options.td -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-cc and the OpenCL runtime share this. It links no compiler.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_OPTIONS_H
#define MYGPU_LIB_DRIVER_OPTIONS_H

#include "Driver/Basic/Command.h"
#include "mygpu/Driver.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

namespace mygpu {
namespace options {

enum ID {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// LLVM has the lower bits.
enum Flags {
  IsRefused = 1 << 4,
  IsForwarded = 1 << 5,
  IsList = 1 << 6,
  IsBoolean = 1 << 7,
};

/// Who takes an option, besides mygpu-cc, which is llvm::opt::DefaultVis.
enum Users { CLCompile = 1 << 1, CLLink = 1 << 2 };

} // namespace options

/// Fails on an option that is refused or that \p User does not know. In the
/// result, a list has become an option for each element, and what -Xptxas and
/// its kin carry stands by itself. It points into \p Words.
llvm::Expected<llvm::opt::InputArgList>
parseOptions(llvm::ArrayRef<const char *> Words, unsigned User);

/// Adds \p A to \p Words in the form that clang takes.
void renderOption(const llvm::opt::Arg &A, Command &Words);

/// The name of \p A as the user wrote it, for a message.
llvm::StringRef getWrittenName(const llvm::opt::Arg &A);

/// Adds what makes clang describe the device's variables, if -g asks for them.
void addDebugOptions(const llvm::opt::ArgList &Args, Command &Words);

/// Reads -O, -g, -mllvm, and the limits on registers and the stack.
llvm::Error readCodeGenOptions(const llvm::opt::ArgList &Args,
                               CompileOptions &Options);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_OPTIONS_H
