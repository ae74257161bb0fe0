//===-- LineMatcher.h - Pairs the lines of two profiles -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An edit moves the lines after it, so lines are paired as diff would pair
/// them: first those with the same text, and then those that are left between
/// them, in order.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_COMPARE_LINEMATCHER_H
#define MYGPU_TOOLS_MYGPU_COMPARE_LINEMATCHER_H

#include "SavedProfile.h"

namespace mygpu {

/// A line of one profile. It has no figures if it did not run there.
struct LineRef {
  llvm::StringRef Path;
  uint64_t Number = 0;
  const SavedLine *Figures = nullptr;
};

using LinePair = std::pair<LineRef, LineRef>;

/// Each line of each profile is in exactly one pair.
std::vector<LinePair> matchLines(const SavedProfile &Before,
                                 const SavedProfile &After);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_COMPARE_LINEMATCHER_H
