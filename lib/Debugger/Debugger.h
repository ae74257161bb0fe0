//===-- Debugger.h - A debugger with gdb's commands -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/how-to/debugger.md describes the commands. Breakpoints outlast a run,
/// so one Debugger drives each launch of the same code in turn.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_DEBUGGER_H
#define MYGPU_LIB_DEBUGGER_DEBUGGER_H

#include "Console.h"
#include "Runner.h"

namespace mygpu::debug {

class Debugger {
public:
  /// It prints on the standard output, and gives \p OnError what goes wrong.
  Debugger(CodeObject Object, Console &Input,
           std::function<void(llvm::Error)> OnError);

  /// Obeys commands until they end, or ask for a fresh launch; it then returns
  /// true. \p OnStop is called whenever the kernel has run.
  bool drive(SteppedLaunch &Launch, const Module &Code, const Kernel &Entry,
             const LaunchConfig &Config, llvm::function_ref<void()> OnStop);

  /// Whether a command that nobody typed has failed.
  bool hasFailed() const { return HasFailed; }

private:
  using Error = llvm::Error;
  using StringRef = llvm::StringRef;

  struct Command {
    StringRef Name, Alias, Operands, Help;
    Error (Debugger::*Perform)(StringRef);
    /// Whether an empty line does it again.
    bool Repeats = false;
  };
  static const Command Commands[], Topics[];

  /// What lasts for one launch.
  struct Session {
    Debuggee Program;
    Runner Run;
    const Kernel &Entry;
    llvm::function_ref<void()> OnStop;
    ThreadId Focus;
    /// As in Stop, and how far above the rest the chosen frame is.
    unsigned NumHidden = 0, Level = 0;
    enum { Open, Quitting, Restarting } State = Open;
    /// The line that the next listing starts with.
    std::optional<SourceLocation> NextListed;
  };

  // Debugger.cpp
  Error dispatch(llvm::ArrayRef<Command> Table, StringRef Line);
  Error obey(StringRef Line);
  Error help(StringRef Text);
  Error info(StringRef Text);
  Error echo(StringRef Text);
  Error quit(StringRef Text);
  static llvm::Expected<uint64_t> parseCount(StringRef Text, uint64_t IfEmpty);
  static Error expectNothing(StringRef Text);

  // BreakCommands.cpp
  llvm::Expected<std::vector<CodeSite>> findSites(StringRef Text);
  llvm::Expected<uint64_t> toCodeOffset(StringRef Text);
  llvm::Expected<SourceLocation> defaultPlace();
  Error setCondition(Breakpoint &Point, StringRef Text);
  Error addBreakpoint(StringRef Text, bool IsTemporary);
  Error addWatchpoint(StringRef Text, Breakpoint::KindType Kind);
  template <bool IsTemporary> Error breakAt(StringRef Text) {
    return addBreakpoint(Text, IsTemporary);
  }
  template <Breakpoint::KindType Kind> Error watch(StringRef Text) {
    return addWatchpoint(Text, Kind);
  }
  llvm::Expected<Breakpoint &> takeBreakpoint(StringRef &Text);
  Error forBreakpoints(StringRef Text,
                       llvm::function_ref<void(unsigned)> Change);
  Error remove(StringRef Text);
  Error enable(StringRef Text);
  Error disable(StringRef Text);
  Error condition(StringRef Text);
  Error ignore(StringRef Text);
  Error commands(StringRef Text);
  Error infoBreakpoints(StringRef Text);

  // RunCommands.cpp
  Error checkCanRun();
  void report(const Stop &Result, const Stack &Before, bool ShowsInstruction);
  Error repeat(StringRef Text, bool ShowsInstruction,
               llvm::function_ref<Stop(const Stack &)> Move);
  Error run(StringRef Text);
  Error resume(StringRef Text);
  Error step(StringRef Text);
  Error next(StringRef Text);
  Error stepInstruction(StringRef Text);
  Error nextInstruction(StringRef Text);
  Error finish(StringRef Text);

  // StackCommands.cpp
  Stack visibleStack();
  llvm::Expected<Stack> liveStack();
  Frame chosenFrame();
  std::string describe(const Frame &In);
  void showInstruction(uint64_t Offset, StringRef Mark = "");
  void showLine(const Frame &In);
  Error chooseFrame(uint64_t Level);
  Error backtrace(StringRef Text);
  Error frame(StringRef Text);
  Error up(StringRef Text);
  Error down(StringRef Text);
  Error focusOn(ThreadId Thread);
  Error block(StringRef Text);
  Error thread(StringRef Text);
  Error applyToAll(StringRef Line);
  Error infoThreads(StringRef Text);
  Error infoBlocks(StringRef Text);
  Error list(StringRef Text);
  Error disassemble(StringRef Text);

  // DataCommands.cpp
  Error print(StringRef Text);
  Error printLanes(StringRef Text, const Expression &Tree, char Letter);
  Error display(StringRef Text);
  Error undisplay(StringRef Text);
  Error whatIs(StringRef Text);
  Error examine(StringRef Text);
  Error showVariables(StringRef Text, llvm::dwarf::Tag Kind);
  Error infoLocals(StringRef Text);
  Error infoArguments(StringRef Text);
  Error infoRegisters(StringRef Text);

  const CodeObject Object;
  SourceMap Source;
  TypeTable Types;
  Console &Input;
  std::function<void(llvm::Error)> OnError;
  llvm::raw_fd_ostream &OS;
  BreakpointTable Breakpoints;
  unsigned NumBreakpoints = 0;
  /// What to print at each stop, by number.
  std::map<unsigned, std::string> Displays;
  unsigned NumDisplays = 0;
  /// What an empty line does.
  std::string Repetition;
  bool HasFailed = false;
  Session *Now = nullptr;
};

/// Takes the first word off \p Text, and trims what is left.
llvm::StringRef takeWord(llvm::StringRef &Text);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_DEBUGGER_H
