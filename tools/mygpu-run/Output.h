//===-- Output.h - What a successful run leaves -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_OUTPUT_H
#define MYGPU_TOOLS_MYGPU_RUN_OUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mygpu {

struct OutputFile {
  /// "-" is the standard output.
  llvm::StringRef Path;
  /// The contents, in order.
  llvm::SmallVector<llvm::StringRef, 2> Parts;
};

/// Writes every file or, if one cannot be written, leaves them all as they
/// were.
llvm::Error writeTogether(llvm::ArrayRef<OutputFile> Files);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_OUTPUT_H
