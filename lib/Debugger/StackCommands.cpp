//===-- StackCommands.cpp - Commands that say where threads are -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Variables.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;
using ThreadState = SteppedLaunch::ThreadState;

constexpr unsigned ListedLines = 10;

//===----------------------------------------------------------------------===//
// Frames
//===----------------------------------------------------------------------===//

Stack Debugger::visibleStack() {
  Stack Frames = Now->Program.stackOf(Now->Focus);
  Frames.pop_back_n(Now->NumHidden);
  return Frames;
}

/// Up to the chosen frame.
Expected<Stack> Debugger::liveStack() {
  Stack Frames = visibleStack();
  if (Frames.empty())
    return createStringError(Now->Program.describe(Now->Focus) + " has exited");
  Frames.pop_back_n(Now->Level);
  return Frames;
}

Frame Debugger::chosenFrame() {
  std::optional<Stack> Frames = expectedToOptional(liveStack());
  return Frames ? Frames->back() : Frame{Now->Focus};
}

std::string Debugger::describe(const Frame &In) {
  SmallVector<std::string> Arguments;
  for (DWARFDie Each : SourceMap::variablesAt(In.source(), In.Offset)) {
    if (Each.getTag() != dwarf::DW_TAG_formal_parameter)
      continue;
    Value Given = readVariable(Now->Program, In, Each);
    bool IsBrief = Given.Of->isNumber() || Given.Of->Kind == Type::Pointer;
    Arguments.push_back(
        nameOf(Each).str() + "=" +
        (IsBrief ? ValueReader(Now->Program, In.Thread).format(Given) : "..."));
  }
  const SourceLocation &Place = In.place();
  return formatv("{0} ({1}) at {2}{3}", Place.Function, join(Arguments, ", "),
                 Place.Line ? Place.str() : Source.describeOffset(In.Offset),
                 In.Index ? ", inlined" : "");
}

void Debugger::showInstruction(uint64_t Offset, StringRef Mark) {
  OS << formatv("{0}{1:x4}: {2}\n", Mark, Offset,
                Now->Program.Launch.disassemble(Offset));
}

static Expected<SmallVector<std::string>>
readLines(const CodeObject &Object, const SourceLocation &Place) {
  SourceText File = Object.debugInfo().readSource(Place);
  if (File.State > SourceText::Unchecked)
    return createStringError(Place.File +
                             (File.State == SourceText::Changed
                                  ? " has changed since it was compiled"
                                  : " cannot be found"));
  SmallVector<std::string> Lines;
  for (StringRef Rest = File.Text, Line; !Rest.empty();) {
    std::tie(Line, Rest) = Rest.split('\n');
    Lines.emplace_back(Line.rtrim());
  }
  return Lines;
}

static std::string formatLine(uint64_t Number, StringRef Text) {
  return StringRef(formatv("{0,-5} {1}", Number, Text).str()).rtrim().str() +
         "\n";
}

void Debugger::showLine(const Frame &In) {
  const SourceLocation &Place = In.place();
  if (!Place.Line)
    return showInstruction(In.Offset);
  auto Lines = expectedToOptional(readLines(Object, Place));
  OS << formatLine(Place.Line, Lines && Place.Line <= Lines->size()
                                   ? (*Lines)[Place.Line - 1]
                                   : "in " + Place.File);
}

Error Debugger::chooseFrame(uint64_t Level) {
  if (Error E = liveStack().takeError())
    return E;
  if (size_t Count = visibleStack().size(); Level >= Count)
    return createStringError(
        formatv("there is no such frame; the outermost is {0}", Count - 1));
  Now->Level = Level;
  Now->NextListed.reset();
  OS << formatv("#{0,-2} {1}\n", Level, describe(chosenFrame()));
  showLine(chosenFrame());
  return Error::success();
}

Error Debugger::backtrace(StringRef Text) {
  Expected<uint64_t> Count = parseCount(Text, UINT64_MAX);
  if (Error E = Count ? liveStack().takeError() : Count.takeError())
    return E;
  const Stack Frames = visibleStack();
  for (auto [Level, In] : enumerate(reverse(Frames)))
    if (Level < *Count)
      OS << formatv("#{0,-2} {1}\n", Level, describe(In));
  return Error::success();
}

Error Debugger::frame(StringRef Text) {
  Expected<uint64_t> Level = parseCount(Text, Now->Level);
  return Level ? chooseFrame(*Level) : Level.takeError();
}

Error Debugger::up(StringRef Text) {
  Expected<uint64_t> Count = parseCount(Text, 1);
  return Count ? chooseFrame(SaturatingAdd<uint64_t>(Now->Level, *Count))
               : Count.takeError();
}

Error Debugger::down(StringRef Text) {
  Expected<uint64_t> Count = parseCount(Text, 1);
  if (!Count)
    return Count.takeError();
  if (*Count > Now->Level)
    return createStringError("there is no such frame; the innermost is 0");
  return chooseFrame(Now->Level - *Count);
}

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

/// One number may also count through all of \p Size.
static Expected<uint64_t> parseIndex(StringRef Text, const Dim3 &Size) {
  SmallVector<StringRef> Fields;
  Text.trim("()").split(Fields, ',');
  const Dim3 Last = {Size[0] - 1, Size[1] - 1, Size[2] - 1};
  Dim3 Index = {};
  bool IsWrong = Fields.size() > Index.size();
  for (auto [Field, Part, Most] : zip(Fields, Index, Last))
    IsWrong |= Field.trim().getAsInteger(10, Part) ||
               Part > (Fields.size() == 1 ? flatten(Last, Size) : Most);
  if (IsWrong)
    return createStringError("expected X[,Y[,Z]], up to " + formatIndex(Last) +
                             ", not '" + Text + "'");
  return flatten(Index, Size);
}

Error Debugger::focusOn(ThreadId Thread) {
  const ThreadState State = Now->Program.Launch.stateOf(Thread);
  if (!State.isLive())
    return createStringError(
        Now->Program.describe(Thread) +
        (State.Kind == ThreadState::Exited
             ? " has exited"
             : " has not started; stop in it with 'break PLACE if TEST'"));
  // Lanes that stand together are shown alike.
  if (State.Offset != Now->Program.Launch.stateOf(Now->Focus).Offset)
    Now->NumHidden = 0;
  Now->Focus = Thread;
  OS << formatv("At {0}, lane {1} of warp {2}\n", Now->Program.describe(Thread),
                Thread.Lane, Thread.Warp.Index);
  Now->Level = 0;
  return chooseFrame(0);
}

Error Debugger::block(StringRef Text) {
  ThreadId Thread = Now->Focus;
  if (!Text.empty())
    if (Error E = parseIndex(Text, Now->Program.Config.Grid)
                      .moveInto(Thread.Warp.Block))
      return E;
  // The same thread of that block or, if it has exited, the first that has not.
  auto IsLive = [&](ThreadId T) {
    return Now->Program.Launch.stateOf(T).isLive();
  };
  for (unsigned I = 0; I != Now->Program.threadsPerBlock() && !IsLive(Thread);
       ++I)
    if (ThreadId Other = Now->Program.threadAt(Thread.Warp.Block, I);
        IsLive(Other))
      Thread = Other;
  return focusOn(Thread);
}

Error Debugger::thread(StringRef Text) {
  if (StringRef Rest = Text; takeWord(Rest) == "apply")
    return takeWord(Rest) == "all"
               ? applyToAll(Rest)
               : createStringError("expected 'thread apply all COMMAND'");
  if (Text.empty())
    return focusOn(Now->Focus);
  Expected<uint64_t> Number = parseIndex(Text, Now->Program.Config.Block);
  if (!Number)
    return Number.takeError();
  return focusOn(Now->Program.threadAt(Now->Focus.Warp.Block, *Number));
}

Error Debugger::applyToAll(StringRef Line) {
  if (StringRef Rest = Line; !is_contained(
          {"print", "p", "x", "backtrace", "bt", "where", "info", "i"},
          takeWord(Rest)))
    return createStringError(
        "expected print, x, backtrace or info after 'thread apply all'");
  const auto Chosen = std::tuple(Now->Focus, Now->NumHidden, Now->Level);
  const uint64_t Offset = Now->Program.Launch.stateOf(Now->Focus).Offset;
  for (unsigned I = 0; I != Now->Program.threadsPerBlock(); ++I) {
    Now->Focus = Now->Program.threadAt(Now->Focus.Warp.Block, I);
    const ThreadState State = Now->Program.Launch.stateOf(Now->Focus);
    if (!State.isLive())
      continue;
    Now->NumHidden = State.Offset == Offset ? std::get<1>(Chosen) : 0;
    Now->Level = 0;
    OS << "Thread " << formatIndex(Now->Program.threadIndex(Now->Focus))
       << ":\n";
    if (Error E = obey(Line))
      OS << '<' << toString(std::move(E)) << ">\n";
  }
  std::tie(Now->Focus, Now->NumHidden, Now->Level) = Chosen;
  return Error::success();
}

Error Debugger::infoThreads(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  const char *const Names[] = {"running", "ready", "waiting for other lanes",
                               "waiting at the barrier", "exited"};
  Debuggee &Program = Now->Program;
  using Position = std::tuple<unsigned, unsigned, uint64_t>;
  MapVector<Position, SmallVector<unsigned>> Groups;
  for (unsigned I = 0; I != Program.threadsPerBlock(); ++I) {
    ThreadId Thread = Program.threadAt(Now->Focus.Warp.Block, I);
    ThreadState State = Program.Launch.stateOf(Thread);
    Groups[{Thread.Warp.Index, State.Kind, State.Offset}].push_back(I);
  }
  for (const auto &[Where, Numbers] : Groups) {
    auto [Warp, Kind, Offset] = Where;
    bool HasFocus = any_of(Numbers, [&](unsigned I) {
      return Program.threadAt(Now->Focus.Warp.Block, I) == Now->Focus;
    });
    OS << formatv("{0} warp {1}, {2}: {3}", HasFocus ? '*' : ' ', Warp,
                  formatRanges("thread", Numbers), Names[Kind]);
    if (Kind != ThreadState::Exited)
      OS << ", at " << Source.describeLine(Offset);
    OS << '\n';
  }
  return Error::success();
}

Error Debugger::infoBlocks(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  Debuggee &Program = Now->Program;
  const std::vector<uint64_t> Blocks = Program.Launch.residentBlocks();
  if (Blocks.empty())
    OS << "No blocks\n";
  for (uint64_t Block : Blocks) {
    unsigned NumLive =
        count_if(seq(Program.threadsPerBlock()), [&](unsigned I) {
          return Program.Launch.stateOf(Program.threadAt(Block, I)).isLive();
        });
    OS << formatv("{0} block {1}: {2} of {3} threads are live\n",
                  Block == Now->Focus.Warp.Block ? '*' : ' ',
                  formatIndex(Program.blockIndex({{Block}})), NumLive,
                  Program.threadsPerBlock());
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Code
//===----------------------------------------------------------------------===//

Error Debugger::list(StringRef Text) {
  if (!Text.empty() || !Now->NextListed) {
    // Unlike a breakpoint, a listing may be of lines that have no code.
    auto [File, Number] = Text.rsplit(':');
    unsigned Line = 0;
    Expected<SourceLocation> Middle =
        Number.getAsInteger(10, Line) ? defaultPlace() : Source.findFile(File);
    if (!Middle)
      return Middle.takeError();
    if (Line || !Text.getAsInteger(10, Line)) {
      Middle->Line = Line;
    } else if (!Text.empty()) {
      Expected<std::vector<CodeSite>> Sites = findSites(Text);
      if (!Sites)
        return Sites.takeError();
      auto [Offset, NumFrames] = Sites->front();
      *Middle = Source.at(Offset).Frames[NumFrames - 1].Place;
      if (!Middle->Line)
        return createStringError("'" + Text + "' has no lines");
    }
    Middle->Line =
        std::max(Middle->Line, ListedLines / 2 + 1) - ListedLines / 2;
    Now->NextListed = *Middle;
  }
  SourceLocation &Place = *Now->NextListed;
  Expected<SmallVector<std::string>> Lines = readLines(Object, Place);
  if (!Lines)
    return Lines.takeError();
  if (Place.Line > Lines->size())
    return createStringError(
        formatv("{0} has only {1} lines", Place.File, Lines->size()));
  for (StringRef Line :
       ArrayRef(*Lines).drop_front(Place.Line - 1).take_front(ListedLines))
    OS << formatLine(Place.Line++, Line);
  return Error::success();
}

Error Debugger::disassemble(StringRef Text) {
  Expected<std::vector<CodeSite>> Sites = findSites(Text);
  if (!Sites)
    return Sites.takeError();
  const Frame In = chosenFrame();
  auto [Begin, End] = Source.extentOfFunction(Sites->front().Offset);
  for (uint64_t At = Begin; At < End; At += MyGPU::InstructionBytes)
    showInstruction(At, In.Point && In.Offset == At ? "=> " : "   ");
  return Error::success();
}
