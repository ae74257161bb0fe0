//===-- RepeatFilter.h - Says each warning once ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_REPEATFILTER_H
#define MYGPU_TOOLS_MYGPU_CC_REPEATFILTER_H

#include "llvm/ADT/StringSet.h"

namespace mygpu {

/// Both sides of a file are parsed twice, and clang warns of them each time.
class RepeatFilter {
public:
  /// \p Log, less the warnings that an earlier one had, with their notes.
  std::string filter(llvm::StringRef Log);

private:
  llvm::StringSet<> Said;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_REPEATFILTER_H
