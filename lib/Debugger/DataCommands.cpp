//===-- DataCommands.cpp - Commands that show values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Simulator/RegisterSet.h"
#include "Variables.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;
using sim::RegisterId;

constexpr unsigned BytesPerRow = 16;

/// Takes "/FORMAT" off the start of \p Text, if it is there.
static StringRef takeFormat(StringRef &Text) {
  return Text.consume_front("/") ? takeWord(Text) : "";
}

Error Debugger::print(StringRef Text) {
  StringRef Format = takeFormat(Text), Rest = Text;
  bool IsForWarp = takeWord(Rest) == "-lanes";
  if (IsForWarp)
    Text = Rest;
  if (Format.empty())
    Format = takeFormat(Text);
  if (Format.size() > 1 || !FormatLetters.contains(Format))
    return createStringError("expected one letter of '" + FormatLetters +
                             "' after '/', not '" + Format + "'");
  const char Letter = Format.empty() ? 0 : Format[0];
  Evaluator Scope(Now->Program, chosenFrame());
  Expected<Expression> Tree = Scope.parse(Text);
  if (!Tree)
    return Tree.takeError();
  if (IsForWarp)
    return printLanes(Text, *Tree, Letter);
  Expected<Value> Result = Scope.evaluate(*Tree);
  if (!Result)
    return Result.takeError();
  OS << Text << " = " << Scope.reader().format(*Result, Letter) << '\n';
  return Error::success();
}

/// Each lane is read where it stands, in its own frame of the chosen function.
Error Debugger::printLanes(StringRef Text, const Expression &Tree,
                           char Letter) {
  Expected<Stack> Chosen = liveStack();
  if (!Chosen)
    return Chosen.takeError();
  const size_t Height = Chosen->size() - 1;
  MapVector<std::string, SmallVector<unsigned>, StringMap<unsigned>> Values;
  for (unsigned Lane = 0; Lane != Now->Program.Launch.warpSize(); ++Lane) {
    const Stack Frames = Now->Program.stackOf({Now->Focus.Warp, Lane});
    if (Frames.empty())
      continue;
    std::string Shown = "<in another function>";
    if (Height < Frames.size() && Frames[Height].isLike(Chosen->back()) &&
        Frames[Height].place().Function == Chosen->back().place().Function) {
      Evaluator Scope(Now->Program, Frames[Height]);
      Expected<Value> Result = Scope.evaluate(Tree);
      Shown = Result ? Scope.reader().format(*Result, Letter)
                     : "<" + toString(Result.takeError()) + ">";
    }
    Values[Shown].push_back(Lane);
  }
  for (const auto &[Shown, Lanes] : Values)
    OS << formatv("{0}: {1} = {2}\n", formatRanges("lane", Lanes), Text, Shown);
  return Error::success();
}

Error Debugger::display(StringRef Text) {
  if (Error E = print(Text))
    return E;
  Displays[++NumDisplays] = Text;
  OS << formatv("Display {0} shows this at each stop\n", NumDisplays);
  return Error::success();
}

Error Debugger::undisplay(StringRef Text) {
  if (Text.empty())
    Displays.clear();
  else if (unsigned Number = 0;
           Text.getAsInteger(10, Number) || !Displays.erase(Number))
    return createStringError("there is no display " + Text);
  return Error::success();
}

Error Debugger::whatIs(StringRef Text) {
  Expected<Value> Result =
      Evaluator(Now->Program, chosenFrame()).evaluate(Text);
  if (!Result)
    return Result.takeError();
  OS << "type = " << Result->Of->Name << '\n';
  return Error::success();
}

Error Debugger::examine(StringRef Text) {
  const StringRef Format = takeFormat(Text);
  StringRef Letters = Format;
  uint32_t Count = 1;
  unsigned Size = 0;
  char Letter = 'x';
  Letters.consumeInteger(10, Count);
  for (char Given : Letters) {
    if (size_t Log = StringRef("bhwg").find(Given); Log != StringRef::npos)
      Size = 1U << Log;
    else if (Given == 'i' || FormatLetters.contains(Given))
      Letter = Given;
    else
      return createStringError("expected a count, a letter of '" +
                               FormatLetters + "i' and one of 'bhwg', not '" +
                               Format + "'");
  }
  if (Letter == 'i') {
    Expected<uint64_t> Offset = toCodeOffset(Text);
    if (!Offset)
      return Offset.takeError();
    const uint64_t End = Object.sections()[CodeObject::CodeSection].Size;
    for (; Count && *Offset < End; --Count, *Offset += MyGPU::InstructionBytes)
      showInstruction(*Offset);
    return Error::success();
  }

  Evaluator Scope(Now->Program, chosenFrame());
  Expected<Value> Given = Scope.evaluate(Text);
  Expected<uint64_t> Start =
      Given ? Scope.toAddress(*Given) : Given.takeError();
  if (!Start)
    return Start.takeError();
  const Type &Unit = Types.integer(Size ? Size : Letter == 'c' ? 1 : 4, false);
  for (uint64_t Done = 0; Done != Count; ++Done) {
    const uint64_t Offset = Done * Unit.Size;
    const Value Word = {&Unit, *Start + Offset};
    bool StartsRow = Offset % BytesPerRow == 0;
    if (Error E = Scope.reader().require(Word).takeError()) {
      OS << (StartsRow ? "" : "\n");
      return E;
    }
    if (StartsRow)
      OS << formatv("{0:x}:", *Word.Address);
    OS << "  " << Scope.reader().format(Word, Letter);
    if (Done + 1 == Count || (Offset + Unit.Size) % BytesPerRow == 0)
      OS << '\n';
  }
  return Error::success();
}

Error Debugger::showVariables(StringRef Text, dwarf::Tag Kind) {
  Expected<Stack> Frames = liveStack();
  if (Error E = Frames ? expectNothing(Text) : Frames.takeError())
    return E;
  const Frame &In = Frames->back();
  std::vector<DWARFDie> All = SourceMap::variablesAt(In.source(), In.Offset);
  erase_if(All, [&](DWARFDie Each) { return Each.getTag() != Kind; });
  if (!In.source().describesVariables())
    OS << "No variables are described here; compile with -g\n";
  else if (All.empty())
    OS << (Kind == dwarf::DW_TAG_variable ? "No locals\n" : "No arguments\n");
  for (DWARFDie Each : All)
    OS << nameOf(Each) << " = "
       << ValueReader(Now->Program, In.Thread)
              .format(readVariable(Now->Program, In, Each))
       << '\n';
  return Error::success();
}

Error Debugger::infoLocals(StringRef Text) {
  return showVariables(Text, dwarf::DW_TAG_variable);
}

Error Debugger::infoArguments(StringRef Text) {
  return showVariables(Text, dwarf::DW_TAG_formal_parameter);
}

Error Debugger::infoRegisters(StringRef Text) {
  if (Error E = liveStack().takeError())
    return E;
  const Frame In = chosenFrame();
  SmallVector<std::string> Names;
  for (StringRef Name : split(Text, ' '))
    if (!Name.empty())
      Names.emplace_back(Name.ltrim('$'));
  if (Names.empty()) {
    for (unsigned Number = 0; Number != RegisterId::End; ++Number)
      if (Now->Program.Launch.readRegister(In.Thread, In.Depth, Number))
        Names.push_back(RegisterId(Number).name());
    Names.emplace_back("pc");
  }
  Evaluator Scope(Now->Program, In);
  for (const std::string &Name : Names) {
    Expected<Value> Held = Scope.evaluate({Expression::Name, "$" + Name});
    if (!Held)
      return Held.takeError();
    OS << formatv("{0,-5} {1,-10}  {2}\n", Name,
                  Scope.reader().format(*Held, 'x'),
                  Name == "pc" ? Source.describeOffset(In.Offset)
                               : Scope.reader().format(*Held));
  }
  return Error::success();
}
