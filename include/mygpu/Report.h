//===-- Report.h - Write out a launch's figures ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/reference/simulator.md and docs/how-to/profiling.md describe the
/// forms.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_REPORT_H
#define MYGPU_REPORT_H

#include "mygpu/Simulator.h"

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace mygpu {

/// A launch that has ended.
struct LaunchRecord {
  const CodeObject &Object;
  const Kernel &Entry;
  const LaunchConfig &Config;
  const LaunchReport &Report;

  /// Null unless the run was profiled.
  const Profile *profile() const {
    return Report.Timing && Report.Timing->Breakdown
               ? &*Report.Timing->Breakdown
               : nullptr;
  }
};

/// Which instructions the text of a profile shows.
enum class Listing : uint8_t { Hottest, All };

/// These two write whichever figures the run has.
void writeTextReport(llvm::raw_ostream &OS, const LaunchRecord &Launch,
                     Listing Shown = Listing::Hottest);
void writeJSONReport(llvm::raw_ostream &OS, const LaunchRecord &Launch);
/// The same report on one line, and without the profile.
void writeJSONLine(llvm::raw_ostream &OS, const LaunchRecord &Launch);

/// Writes a page that needs no other file, and holds the text of the sources
/// that the object names. Without a profile, the page says that it has none.
void writeHTMLReport(llvm::raw_ostream &OS, const LaunchRecord &Launch);
/// The same for a JSON report, with the keys that a page adds if it has them.
void writeHTMLReport(llvm::raw_ostream &OS, llvm::json::Object Report);
/// The JSON that \p Text holds if it is such a page, and otherwise all of it.
llvm::StringRef findJSONReport(llvm::StringRef Text);

/// Writes the profile's timeline, if it has one, in the JSON form of Chrome's
/// trace events, which Perfetto opens.
void writeTimeline(llvm::raw_ostream &OS, const LaunchRecord &Launch);

} // namespace mygpu

#endif // MYGPU_REPORT_H
