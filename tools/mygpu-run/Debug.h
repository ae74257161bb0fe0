//===-- Debug.h - Run a launch under the debugger -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_DEBUG_H
#define MYGPU_TOOLS_MYGPU_RUN_DEBUG_H

#include "Debugger/Console.h"
#include "PreparedLaunch.h"

namespace mygpu {

struct DebugOutcome {
  /// Only if the last run came to its end.
  std::optional<LaunchReport> Report;
  /// Each failure of a script's commands has been shown.
  bool HasFailed = false;
};

/// Obeys \p Input. Each time that the launch starts again, \p Launch is
/// replaced by what \p Prepare gives. A fault of the last run is an error.
llvm::Expected<DebugOutcome>
debugLaunch(PreparedLaunch &Launch, RunOptions Options, debug::Console &Input,
            llvm::function_ref<llvm::Expected<PreparedLaunch>()> Prepare);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_DEBUG_H
