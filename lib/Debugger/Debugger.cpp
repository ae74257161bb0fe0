//===-- Debugger.cpp - A debugger with gdb's commands ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

static std::atomic<bool> IsInterrupted;

const Debugger::Command Debugger::Commands[] = {
    {"break", "b", "[PLACE] [if TEST]",
     "Stop at [FILE:]LINE, a function or *OFFSET", &Debugger::breakAt<false>},
    {"tbreak", "", "[PLACE] [if TEST]", "Stop there once",
     &Debugger::breakAt<true>},
    {"watch", "", "EXPR [if TEST]", "Stop when its memory changes",
     &Debugger::watch<Breakpoint::Change>},
    {"rwatch", "", "EXPR [if TEST]", "Stop when it is read",
     &Debugger::watch<Breakpoint::Read>},
    {"awatch", "", "EXPR [if TEST]", "Stop when it is read or written",
     &Debugger::watch<Breakpoint::Access>},
    {"condition", "", "N [TEST]", "Change the test of a breakpoint",
     &Debugger::condition},
    {"ignore", "", "N COUNT", "Pass it so many times", &Debugger::ignore},
    {"commands", "", "[N]", "Give it the commands that follow, up to 'end'",
     &Debugger::commands},
    {"delete", "d", "[N...]", "Delete breakpoints", &Debugger::remove},
    {"disable", "", "[N...]", "Turn them off", &Debugger::disable},
    {"enable", "", "[N...]", "Turn them on", &Debugger::enable},
    {"run", "r", "", "Start the launch, with fresh memory", &Debugger::run},
    {"continue", "c", "", "Run all threads", &Debugger::resume, true},
    {"step", "s", "[COUNT]", "Run this thread to its next line, into calls",
     &Debugger::step, true},
    {"next", "n", "[COUNT]", "The same, over calls", &Debugger::next, true},
    {"stepi", "si", "[COUNT]", "Run it for one instruction",
     &Debugger::stepInstruction, true},
    {"nexti", "ni", "[COUNT]", "The same, over calls",
     &Debugger::nextInstruction, true},
    {"finish", "", "", "Run it out of the chosen frame", &Debugger::finish,
     true},
    {"backtrace", "bt", "[COUNT]", "Show its calls", &Debugger::backtrace},
    {"where", "", "[COUNT]", "The same", &Debugger::backtrace},
    {"frame", "f", "[N]", "Choose one of them", &Debugger::frame},
    {"up", "", "[COUNT]", "Choose the caller", &Debugger::up, true},
    {"down", "", "[COUNT]", "Choose the callee", &Debugger::down, true},
    {"block", "", "[X[,Y[,Z]]]", "Choose a block", &Debugger::block},
    {"thread", "t", "[X[,Y[,Z]]]",
     "Choose a thread of it, or 'apply all' a command", &Debugger::thread},
    {"print", "p", "[/F] [-lanes] EXPR",
     "Show a value, for this lane or the whole warp", &Debugger::print},
    {"display", "", "[/F] [-lanes] EXPR", "Show it at each stop",
     &Debugger::display},
    {"undisplay", "", "[N]", "Stop showing it", &Debugger::undisplay},
    {"whatis", "", "EXPR", "Show its type", &Debugger::whatIs},
    {"x", "", "[/NFU] ADDRESS", "Show memory", &Debugger::examine},
    {"list", "l", "[PLACE]", "Show source", &Debugger::list, true},
    {"disassemble", "", "[PLACE]", "Show the instructions of a function",
     &Debugger::disassemble},
    {"info", "i", "TOPIC", "Show one of the topics below", &Debugger::info},
    {"echo", "", "TEXT", "Print a line", &Debugger::echo},
    {"help", "h", "[COMMAND]", "Show this list", &Debugger::help},
    {"quit", "q", "", "Leave", &Debugger::quit},
};

const Debugger::Command Debugger::Topics[] = {
    {"locals", "", "", "The variables in scope", &Debugger::infoLocals},
    {"args", "", "", "The function's arguments", &Debugger::infoArguments},
    {"registers", "", "[NAME...]", "This lane's registers",
     &Debugger::infoRegisters},
    {"threads", "", "", "Where the threads of this block are",
     &Debugger::infoThreads},
    {"blocks", "", "", "The blocks that the machine holds",
     &Debugger::infoBlocks},
    {"breakpoints", "b", "", "Breakpoints and watchpoints",
     &Debugger::infoBreakpoints},
};

StringRef debug::takeWord(StringRef &Text) {
  StringRef Word =
      Text.take_until([](char C) { return isSpace(C) || C == '/'; });
  Text = Text.drop_front(Word.size()).trim();
  return Word;
}

Expected<uint64_t> Debugger::parseCount(StringRef Text, uint64_t IfEmpty) {
  if (!Text.empty() && Text.getAsInteger(10, IfEmpty))
    return createStringError("expected a number, not '" + Text + "'");
  return IfEmpty;
}

Error Debugger::expectNothing(StringRef Text) {
  return Text.empty()
             ? Error::success()
             : createStringError("expected nothing more, not '" + Text + "'");
}

Debugger::Debugger(CodeObject Object, Console &Input,
                   std::function<void(Error)> OnError)
    : Object(std::move(Object)), Source(this->Object), Input(Input),
      OnError(std::move(OnError)), OS(outs()) {
  std::vector<std::string> Words;
  for (const Command &Each : Commands)
    Words.push_back(Each.Name.str());
  Input.setWords(std::move(Words));
}

Error Debugger::dispatch(ArrayRef<Command> Table, StringRef Line) {
  StringRef Word = takeWord(Line);
  SmallVector<const Command *> Found;
  for (const Command &Each : Table) {
    if (!Word.empty() && (Word == Each.Name || Word == Each.Alias)) {
      Found = {&Each};
      break;
    }
    if (Each.Name.starts_with(Word))
      Found.push_back(&Each);
  }
  if (Found.empty() || (Word.empty() && !Line.empty()))
    return createStringError("unknown command '" +
                             (Word.empty() ? Line : Word) + "'; try 'help'");
  if (Found.size() != 1)
    return createStringError(
        "expected one of " +
        join(map_range(Found, [](auto *Each) { return Each->Name; }), ", "));
  Repetition = Found[0]->Repeats ? Found[0]->Name : "";
  return (this->*Found[0]->Perform)(Line);
}

Error Debugger::obey(StringRef Line) { return dispatch(Commands, Line); }

Error Debugger::info(StringRef Text) { return dispatch(Topics, Text); }

Error Debugger::help(StringRef Text) {
  bool IsKnown = false;
  for (auto [Table, Prefix] : {std::pair(ArrayRef(Commands), ""),
                               std::pair(ArrayRef(Topics), "info ")}) {
    for (const Command &Each : Table) {
      std::string Name = Prefix + Each.Name.str();
      if (!StringRef(Name).starts_with(Text))
        continue;
      IsKnown = true;
      OS << formatv("{0,-28}{1}\n", Name + " " + Each.Operands.str(),
                    Each.Help);
    }
  }
  return IsKnown ? Error::success()
                 : createStringError("unknown command '" + Text + "'");
}

Error Debugger::echo(StringRef Text) {
  // The line ends in any case, so a script for gdb prints the same.
  Text.consume_back("\\n");
  OS << Text << '\n';
  return Error::success();
}

Error Debugger::quit(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  Now->State = Session::Quitting;
  return Error::success();
}

bool Debugger::drive(SteppedLaunch &Launch, const Module &Code,
                     const Kernel &Entry, const LaunchConfig &Config,
                     function_ref<void()> OnStop) {
  Session This = {{Launch, Code, Config, Source, Types},
                  {This.Program, Breakpoints, IsInterrupted},
                  Entry,
                  OnStop};
  Now = &This;
  // At a terminal, an interrupt stops the kernel and not the debugger.
  struct sigaction Handler = {}, Old = {};
  Handler.sa_handler = [](int) { IsInterrupted = true; };
  Handler.sa_flags = SA_RESTART;
  sigaction(SIGINT, sys::Process::StandardInIsUserInput() ? &Handler : nullptr,
            &Old);
  scope_exit Restore([&] {
    sigaction(SIGINT, &Old, nullptr);
    Now = nullptr;
  });

  while (This.State == Session::Open && !OS.has_error()) {
    std::optional<Console::Line> Line = Input.read(Repetition);
    if (!Line)
      break;
    StringRef Text = StringRef(Line->Text).trim();
    if (Text.empty() || Text.starts_with("#"))
      continue;
    if (Line->IsTyped)
      IsInterrupted = false;
    Error E = obey(Text);
    OS.flush();
    if (!E)
      continue;
    HasFailed |= !Input.isInteractive();
    OnError(Line->Origin.empty() ? std::move(E)
                                 : createStringError(Line->Origin + ": " +
                                                     toString(std::move(E))));
  }
  return This.State == Session::Restarting;
}
