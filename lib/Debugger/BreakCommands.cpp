//===-- BreakCommands.cpp - Commands that say where to stop ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

/// An offset into the code section, or an address in it.
Expected<uint64_t> Debugger::toCodeOffset(StringRef Text) {
  Evaluator Scope(Now->Program, chosenFrame());
  Expected<Value> Given = Scope.evaluate(Text);
  Expected<uint64_t> Address =
      Given ? Scope.toAddress(*Given) : Given.takeError();
  if (!Address)
    return Address;
  for (uint64_t Offset : {*Address - Now->Program.codeAddress(), *Address})
    if (Offset < Object.sections()[CodeObject::CodeSection].Size &&
        !Now->Program.Launch.disassemble(Offset).empty())
      return Offset;
  return createStringError(formatv("no instruction starts at {0:x}", *Address));
}

/// The chosen frame's line or, failing that, the kernel's first.
Expected<SourceLocation> Debugger::defaultPlace() {
  if (Frame In = chosenFrame(); In.Point && In.place().Line)
    return In.place();
  if (auto Sites = expectedToOptional(Source.findFunction(Now->Entry.Name)))
    if (const SourceLocation &First =
            Source.at(Sites->front().Offset).Frames[0].Place;
        First.Line)
      return First;
  return createStringError("the kernel has no lines; compile it with -g");
}

Expected<std::vector<CodeSite>> Debugger::findSites(StringRef Text) {
  if (Text.empty()) {
    Expected<Stack> Frames = liveStack();
    if (!Frames)
      return Frames.takeError();
    return std::vector<CodeSite>{
        {Frames->back().Offset, Frames->back().Index + 1}};
  }
  if (Text.consume_front("*")) {
    Expected<uint64_t> Offset = toCodeOffset(Text);
    if (!Offset)
      return Offset.takeError();
    return std::vector<CodeSite>{
        {*Offset, unsigned(Source.at(*Offset).Frames.size())}};
  }
  unsigned Line = 0;
  if (auto [File, Number] = Text.rsplit(':'); !Number.getAsInteger(10, Line))
    return Source.findLine(File, Line);
  if (Text.getAsInteger(10, Line))
    return Source.findFunction(Text);
  Expected<SourceLocation> Here = defaultPlace();
  if (!Here)
    return Here.takeError();
  return Source.findLine(Here->Path, Line);
}

/// Takes "if TEST" off the end of \p Text, and returns TEST.
static Expected<StringRef> takeCondition(StringRef &Text) {
  for (size_t At = 0; (At = Text.find("if", At)) != StringRef::npos; ++At) {
    StringRef Test = Text.substr(At + 2);
    if ((At && !isSpace(Text[At - 1])) ||
        (!Test.empty() && !isSpace(Test[0]) && Test[0] != '('))
      continue;
    if (Test.empty())
      return createStringError("expected a test after 'if'");
    Text = Text.take_front(At).rtrim();
    return Test.ltrim();
  }
  return "";
}

Error Debugger::setCondition(Breakpoint &Point, StringRef Text) {
  std::optional<Expression> Test;
  if (!Text.empty())
    if (Error E =
            Evaluator(Now->Program, chosenFrame()).parse(Text).moveInto(Test))
      return E;
  Point.Condition = std::move(Test);
  Point.ConditionText = Text;
  return Error::success();
}

Error Debugger::addBreakpoint(StringRef Text, bool IsTemporary) {
  Breakpoint Point;
  Point.IsTemporary = IsTemporary;
  Expected<StringRef> Test = takeCondition(Text);
  if (Error E = Test ? setCondition(Point, *Test) : Test.takeError())
    return E;
  Expected<std::vector<CodeSite>> Sites = findSites(Text);
  if (!Sites)
    return Sites.takeError();
  for (CodeSite Site : *Sites)
    Point.Sites[Site.Offset] = Site.NumFrames;
  auto [Offset, NumFrames] = Sites->front();
  const SourceLocation &Place = Source.at(Offset).Frames[NumFrames - 1].Place;
  Point.Subject = Place.Line ? Place.str() : Source.describeOffset(Offset);
  if (Sites->size() > 1)
    Point.Subject += formatv(" ({0} places)", Sites->size());
  OS << formatv("Breakpoint {0} at {1}\n", ++NumBreakpoints, Point.Subject);
  Breakpoints[NumBreakpoints] = std::move(Point);
  return Error::success();
}

Error Debugger::addWatchpoint(StringRef Text, Breakpoint::KindType Kind) {
  Breakpoint Point;
  Point.Kind = Kind;
  Expected<StringRef> Test = takeCondition(Text);
  if (Error E = Test ? setCondition(Point, *Test) : Test.takeError())
    return E;
  const Frame In = chosenFrame();
  if (Error E =
          Evaluator(Now->Program, In).evaluate(Text).moveInto(Point.Watched))
    return E;
  Point.Subject = Text;
  Point.Owner = In.Thread;
  Point.OwnerDepth = In.Depth;
  if (Error E = Now->Run.arm(Point))
    return E;
  OS << formatv("Watchpoint {0}: {1}\n", ++NumBreakpoints, Text);
  Breakpoints[NumBreakpoints] = std::move(Point);
  return Error::success();
}

Expected<Breakpoint &> Debugger::takeBreakpoint(StringRef &Text) {
  StringRef Word = takeWord(Text);
  unsigned Number = 0;
  if (Word.getAsInteger(10, Number))
    return createStringError("expected the number of a breakpoint");
  auto Found = Breakpoints.find(Number);
  if (Found == Breakpoints.end())
    return createStringError("there is no breakpoint " + Word);
  return Found->second;
}

Error Debugger::forBreakpoints(StringRef Text,
                               function_ref<void(unsigned)> Change) {
  std::set<unsigned> Numbers;
  if (Text.empty())
    for (unsigned Number : make_first_range(Breakpoints))
      Numbers.insert(Number);
  while (!Text.empty()) {
    StringRef Start = Text;
    if (Error E = takeBreakpoint(Text).takeError())
      return E;
    Numbers.insert(cantFail(parseCount(takeWord(Start), 0)));
  }
  for_each(Numbers, Change);
  return Error::success();
}

Error Debugger::remove(StringRef Text) {
  return forBreakpoints(Text, [&](unsigned N) { Breakpoints.erase(N); });
}

Error Debugger::enable(StringRef Text) {
  return forBreakpoints(Text,
                        [&](unsigned N) { Breakpoints[N].IsEnabled = true; });
}

Error Debugger::disable(StringRef Text) {
  return forBreakpoints(Text,
                        [&](unsigned N) { Breakpoints[N].IsEnabled = false; });
}

Error Debugger::condition(StringRef Text) {
  Expected<Breakpoint &> Point = takeBreakpoint(Text);
  return Point ? setCondition(*Point, Text) : Point.takeError();
}

Error Debugger::ignore(StringRef Text) {
  Expected<Breakpoint &> Point = takeBreakpoint(Text);
  return Point ? parseCount(Text, 0).moveInto(Point->NumToIgnore)
               : Point.takeError();
}

Error Debugger::commands(StringRef Text) {
  // They are read first, so that a wrong number does not run them.
  std::vector<std::string> Lines;
  for (;;) {
    std::optional<Console::Line> Line = Input.read();
    if (!Line)
      return createStringError("expected 'end' after the commands");
    if (StringRef(Line->Text).trim() == "end")
      break;
    Lines.push_back(Line->Text);
  }
  const std::string Latest = utostr(NumBreakpoints);
  if (Text.empty())
    Text = Latest;
  Expected<Breakpoint &> Point = takeBreakpoint(Text);
  if (Error E = Point ? expectNothing(Text) : Point.takeError())
    return E;
  Point->Commands = std::move(Lines);
  return Error::success();
}

Error Debugger::infoBreakpoints(StringRef Text) {
  if (Error E = expectNothing(Text))
    return E;
  if (Breakpoints.empty())
    OS << "No breakpoints\n";
  for (const auto &[Number, Point] : Breakpoints) {
    const char *const Names[] = {Point.IsTemporary ? "tbreak" : "break",
                                 "watch", "rwatch", "awatch"};
    OS << formatv("{0,-3}{1,-7}{2}", Number, Names[Point.Kind], Point.Subject);
    if (Point.Condition)
      OS << " if " << Point.ConditionText;
    OS << formatv(", hit {0} time{1}{2}\n", Point.NumHits,
                  Point.NumHits == 1 ? "" : "s",
                  Point.IsEnabled ? "" : ", disabled");
  }
  return Error::success();
}
