//===-- Arguments.h - Kernel arguments from the command line ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_ARGUMENTS_H
#define MYGPU_TOOLS_MYGPU_RUN_ARGUMENTS_H

#include "NumPyArray.h"
#include "mygpu/Simulator.h"

namespace mygpu {

/// A buffer to save once the kernel has run.
struct ResultBuffer {
  std::string Path;
  std::string Header;
  ArrayLayout Layout;
  llvm::MutableArrayRef<uint8_t> Elements;
};

struct BoundArguments {
  std::vector<Argument> Values;
  std::vector<ResultBuffer> Results;
  /// Every buffer, saved or not, with the name that a message gives it.
  std::vector<std::pair<std::string, llvm::ArrayRef<uint8_t>>> Buffers;
};

/// Parses \p Texts, checks them against what \p Entry takes, and copies their
/// arrays to \p Target.
llvm::Expected<BoundArguments> bindArguments(llvm::ArrayRef<std::string> Texts,
                                             const Kernel &Entry,
                                             Device &Target);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_ARGUMENTS_H
