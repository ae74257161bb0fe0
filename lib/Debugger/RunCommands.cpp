//===-- RunCommands.cpp - Commands that run the kernel --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

Error Debugger::checkCanRun() {
  SteppedLaunch &Launch = Now->Program.Launch;
  if (Launch.next())
    return Error::success();
  return createStringError(Twine("the kernel has ") +
                           (Launch.fault() ? "faulted" : "ended") +
                           "; 'run' starts it again");
}

/// \p Before is the stack that a step began with.
void Debugger::report(const Stop &Result, const Stack &Before,
                      bool ShowsInstruction) {
  Now->OnStop();
  Now->Focus = Result.Thread;
  Now->NumHidden = Result.NumHidden;
  Now->Level = 0;
  Now->NextListed.reset();
  OS << Result.Reasons;
  if (Result.Kind == Stop::Faulted)
    OS << "Fault: " << Now->Program.Launch.fault()->message() << '\n';
  else if (Result.Kind == Stop::Interrupted)
    OS << "Interrupted, " << Now->Program.describe(Result.Thread) << '\n';
  else if (Result.Kind == Stop::Exited)
    OS << "The thread has exited\n";
  else if (Result.Kind == Stop::Ended)
    OS << "The kernel has ended\n";
  Input.insert(Result.Commands);

  const Stack Frames = visibleStack();
  if (Frames.empty())
    return;
  const Frame &Here = Frames.back();
  if (Result.Kind != Stop::Arrived || Frames.size() != Before.size() ||
      !Here.isLike(Before.back()))
    OS << describe(Here) << '\n';
  showLine(Here);
  if (ShowsInstruction && Here.place().Line)
    showInstruction(Here.Offset);
  // As in gdb, what is out of scope is left out.
  for (const std::string &Text : make_second_range(Displays))
    consumeError(print(Text));
}

Error Debugger::run(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  if (!Now->Run.hasStarted())
    return resume("");
  Now->State = Session::Restarting;
  Input.insert(std::string("continue"));
  return Error::success();
}

Error Debugger::resume(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  if (Error E = checkCanRun())
    return E;
  report(Now->Run.resume(Now->Focus), {}, /*ShowsInstruction=*/false);
  return Error::success();
}

Error Debugger::repeat(StringRef Text, bool ShowsInstruction,
                       function_ref<Stop(const Stack &)> Move) {
  Expected<uint64_t> Count = parseCount(Text, 1);
  if (Error E = Count ? checkCanRun() : Count.takeError())
    return E;
  for (uint64_t Left = *Count; Left; --Left) {
    Expected<Stack> From = liveStack();
    if (!From)
      return From.takeError();
    Stop Result = Move(*From);
    report(Result, *From, ShowsInstruction);
    if (Result.Kind != Stop::Arrived)
      break;
  }
  return Error::success();
}

/// Code without lines is stepped by instruction, if there is nothing else.
static bool lacksLines(const Stack &Frames) {
  return none_of(Frames,
                 [](const Frame &In) { return In.place().File.size(); });
}

Error Debugger::step(StringRef Text) {
  return repeat(Text, /*ShowsInstruction=*/false, [&](const Stack &From) {
    // An inlined call begins with no instruction of its own.
    if (Now->NumHidden && Now->Level == 0)
      return Stop{Stop::Arrived, Now->Focus, Now->NumHidden - 1};
    return lacksLines(From) ? Now->Run.stepInstruction(Now->Focus)
                            : Now->Run.stepLine(From, /*EntersCalls=*/true);
  });
}

Error Debugger::next(StringRef Text) {
  return repeat(Text, /*ShowsInstruction=*/false, [&](const Stack &From) {
    return lacksLines(From)
               ? Now->Run.stepInstruction(Now->Focus, /*EntersCalls=*/false)
               : Now->Run.stepLine(From, /*EntersCalls=*/false);
  });
}

Error Debugger::stepInstruction(StringRef Text) {
  return repeat(Text, /*ShowsInstruction=*/true, [&](const Stack &) {
    return Now->Run.stepInstruction(Now->Focus);
  });
}

Error Debugger::nextInstruction(StringRef Text) {
  return repeat(Text, /*ShowsInstruction=*/true, [&](const Stack &) {
    return Now->Run.stepInstruction(Now->Focus, /*EntersCalls=*/false);
  });
}

Error Debugger::finish(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  if (visibleStack().size() == Now->Level + 1)
    return createStringError("'finish' needs a frame that has a caller");
  return repeat("", /*ShowsInstruction=*/false,
                [&](const Stack &From) { return Now->Run.finish(From); });
}
