//===-- Queries.h - What a build system asks of a compiler ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Build systems identify a compiler, and find its toolkit, by matching text in
/// what it prints. With --stand-in, that text is there.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_QUERIES_H
#define MYGPU_LIB_DRIVER_QUERIES_H

#include "Options.h"

namespace mygpu {

/// Whether \p Args ask about the compiler, and for no compilation.
bool isQuery(const llvm::opt::ArgList &Args);
llvm::Error answerQuery(const llvm::opt::ArgList &Args);

/// With -v and --stand-in, says where the toolkit is, in comments of the shell.
/// That must come before any error in the inputs.
void describeToolkit(const llvm::opt::ArgList &Args);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_QUERIES_H
