//===-- Debug.cpp - Run a launch under the debugger -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debug.h"
#include "Debugger/Debugger.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu;

Expected<DebugOutcome>
mygpu::debugLaunch(PreparedLaunch &Launch, RunOptions Options,
                   debug::Console &Input,
                   function_ref<Expected<PreparedLaunch>()> Prepare) {
  debug::Debugger Commands(Launch.object(), Input, [](Error E) {
    WithColor::error(errs(), "mygpu-run") << toString(std::move(E)) << '\n';
  });
  for (;;) {
    bool Restarts = false, IsUnfinished = false;
    Options.Control = [&](SteppedLaunch &Stepped) {
      Restarts =
          Commands.drive(Stepped, Launch.module(), Launch.kernel(),
                         Launch.config(), [&] { Launch.showPrinted(outs()); });
      IsUnfinished = Stepped.next().has_value();
    };
    Expected<LaunchReport> Report = Launch.run(Options);
    if (!Restarts && !IsUnfinished) {
      if (!Report)
        return Report.takeError();
      return DebugOutcome{*Report, Commands.hasFailed()};
    }
    consumeError(Report.takeError());
    if (!Restarts)
      return DebugOutcome{std::nullopt, Commands.hasFailed()};
    if (Error E = Prepare().moveInto(Launch))
      return E;
  }
}
