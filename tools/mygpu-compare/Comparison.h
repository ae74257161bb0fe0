//===-- Comparison.h - What changed between two profiles ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_COMPARE_COMPARISON_H
#define MYGPU_TOOLS_MYGPU_COMPARE_COMPARISON_H

#include "LineMatcher.h"

namespace mygpu {

/// Both profiles must outlive it.
class Comparison {
public:
  Comparison(const SavedProfile &Before, const SavedProfile &After);

  void print(llvm::raw_ostream &OS) const;
  /// What the page draws.
  llvm::json::Object toJSON() const;

private:
  struct Row {
    std::string Name;
    double Before = 0;
    double After = 0;
    /// The reason that changed most.
    std::string Mostly;
    /// Where it is in the later profile.
    LineRef Place;

    double change() const { return After - Before; }
  };

  const SavedProfile &Before;
  const SavedProfile &After;
  /// The lines and the idle cycles, the largest change first.
  std::vector<Row> Rows;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_COMPARE_COMPARISON_H
