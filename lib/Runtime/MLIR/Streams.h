//===-- Streams.h - The device and its work, for MLIR ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// MLIR's entry points have no way to return an error, so any failure ends the
/// process.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_MLIR_STREAMS_H
#define MYGPU_LIB_RUNTIME_MLIR_STREAMS_H

#include "Core/GPU.h"

namespace mygpu::runtime::mlir {

/// A stream or an event: what a `!gpu.async.token` becomes.
struct Token {};

/// Prints \p Message, and exits with status 1.
[[noreturn]] void stop(const llvm::Twine &Message);

/// \p Operation is what the program's author calls the step that may fail.
inline void require(llvm::Error E, llvm::StringRef Operation) {
  if (E)
    stop(Operation + ": " + toString(std::move(E)));
}

template <typename T>
T require(llvm::Expected<T> Result, llvm::StringRef Operation) {
  require(Result.takeError(), Operation);
  return std::forward<T>(*Result);
}

GPU &device();

/// Runs \p Work later, after all that was submitted before.
void submit(llvm::StringLiteral Operation,
            llvm::unique_function<llvm::Error()> Work);

/// Waits for all that has been submitted.
void finish();

} // namespace mygpu::runtime::mlir

#endif // MYGPU_LIB_RUNTIME_MLIR_STREAMS_H
