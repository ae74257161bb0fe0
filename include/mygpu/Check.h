//===-- Check.h - Invariants that every build checks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The packaged LLVM is built with NDEBUG, and so is everything that links it,
/// which leaves assert doing nothing.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CHECK_H
#define MYGPU_CHECK_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/ErrorHandling.h"

/// Aborts with \p Message, a Twine, unless \p Condition holds. It is for faults
/// of the project itself: bad input gets a diagnostic.
#define MYGPU_CHECK(Condition, Message)                                        \
  (LLVM_LIKELY(static_cast<bool>(Condition))                                   \
       ? void()                                                                \
       : ::llvm::reportFatalInternalError(::llvm::Twine(__FILE_NAME__ ":") +   \
                                          ::llvm::Twine(__LINE__) + ": " +     \
                                          (Message)))

#endif // MYGPU_CHECK_H
