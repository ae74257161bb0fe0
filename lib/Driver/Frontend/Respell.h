//===-- Respell.h - Spellings that only nvcc accepts ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Editors part a launch's chevrons, as in `k<< <1, 1>> >()`, and programs name
/// PTX's registers with one sign, as in `asm("mov.u32 %0, %laneid;" : ...)`.
/// Clang refuses both, so it is given the text as it would have it.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_FRONTEND_RESPELL_H
#define MYGPU_LIB_DRIVER_FRONTEND_RESPELL_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace mygpu {

/// Everything keeps its line. Only what follows a doubled sign changes column.
std::string respell(llvm::StringRef Text);

/// Has \p PP respell each file that it includes.
void respellHeaders(clang::Preprocessor &PP);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_FRONTEND_RESPELL_H
