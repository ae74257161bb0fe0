//===-- ProcessorEmitter.cpp - Generate the table of processors -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each integer field of class Machine becomes a member of the same name, so a
/// new figure needs no change here.
///
//===----------------------------------------------------------------------===//

#include "Common.h"

using namespace llvm;
using namespace mygpu;

static std::vector<StringRef> getFigureNames(const RecordKeeper &Records) {
  std::vector<StringRef> Names;
  for (const RecordVal &Field : Records.getClass("Machine")->getValues())
    if (!Field.isTemplateArg() && isa<IntRecTy, BitRecTy>(Field.getType()))
      Names.push_back(Field.getName());
  return Names;
}

/// The records of \p Class, whose values must count up from zero.
static RecordList getNumbered(const RecordKeeper &Records, StringRef Class) {
  RecordList Result = getInSourceOrder(Records, Class);
  for (auto [Index, R] : enumerate(Result))
    if (R->getValueAsInt("Value") != static_cast<int64_t>(Index))
      PrintFatalError(R, "this record must have the number " + Twine(Index));
  return Result;
}

static int64_t getFigure(const Record &Machine, StringRef Name) {
  const auto *Bit = dyn_cast<BitInit>(Machine.getValueInit(Name));
  return Bit ? Bit->getValue() : Machine.getValueAsInt(Name);
}

static StringRef getPipeName(const Record *Pipe) {
  StringRef Name = Pipe->getName();
  Name.consume_back("Pipe");
  return Name;
}

/// Null if \p Machine cannot run \p Class.
static const Record *findTiming(const Record &Machine, const Record *Class) {
  for (const Record *Timing : Machine.getValueAsListOfDefs("Timings"))
    if (Timing->getValueAsDef("Class") == Class)
      return Timing;
  return nullptr;
}

static void emitTimings(const Record &Machine, ArrayRef<const Record *> Classes,
                        raw_ostream &OS) {
  for (const Record *Class : Classes) {
    OS << "    {" << Class->getValueAsDef("Unit")->getName();
    if (const Record *Row = findTiming(Machine, Class))
      OS << formatv(", {0}, {1}, {2}", Row->getValueAsInt("Latency"),
                    Row->getValueAsInt("Interval"),
                    Row->getValueAsBit("Scoreboarded"));
    OS << "}, // " << Class->getName() << '\n';
  }
}

static void emitProcessors(const RecordKeeper &Records, raw_ostream &OS) {
  const RecordList Classes = getNumbered(Records, "InstrClass");
  const std::vector<StringRef> Figures = getFigureNames(Records);
  emitSourceFileHeader("MyGPU processors", OS, Records);
  {
    IfDefEmitter Section(OS, "GET_PROCESSOR_TYPES");
    emitEnum(Records, "Pipe", OS);
    emitEnum(Records, "InstrClass", OS);
    emitEnum(Records, "Requirement", OS);
    OS << "inline constexpr unsigned NumPipes = "
       << getNumbered(Records, "Pipe").size() << ";\n"
       << "inline constexpr unsigned NumInstrClasses = " << Classes.size()
       << ";\n\n"
       << "struct ProcessorFigures {\n";
    for (StringRef Figure : Figures)
      OS << "  unsigned " << Figure << ";\n";
    OS << "};\n\ninline constexpr StringLiteral PipeNames[] = {\n";
    for (const Record *Pipe : getNumbered(Records, "Pipe"))
      OS << "  \"" << getPipeName(Pipe) << "\",\n";
    OS << "};\n";
  }

  IfDefEmitter Section(OS, "GET_PROCESSOR_TABLE");
  OS << "static constexpr Processor Processors[] = {\n";
  DenseMap<int64_t, const Record *> ById;
  for (const Record *Machine : getInSourceOrder(Records, "Machine")) {
    auto [Holder, IsNew] =
        ById.try_emplace(Machine->getValueAsInt("Id"), Machine);
    if (!IsNew)
      PrintFatalError(Machine,
                      "'" + Holder->second->getName() + "' has the same id");
    OS << "  {{\n";
    for (StringRef Figure : Figures)
      OS << formatv("    {0}, // {1}\n", getFigure(*Machine, Figure), Figure);
    OS << "  }, \"" << Machine->getValueAsString("Name") << "\", {\n";
    emitTimings(*Machine, Classes, OS);
    OS << "  }},\n";
  }
  OS << "};\n";
}

/// Starts a table with \p Columns and one more for each processor.
static RecordList startTable(const RecordKeeper &Records,
                             std::vector<StringRef> Columns, raw_ostream &OS) {
  RecordList Machines = getInSourceOrder(Records, "Machine");
  for (const Record *Machine : Machines)
    Columns.push_back(Machine->getValueAsString("Name"));
  emitTableHead(OS, Columns);
  return Machines;
}

static void emitFigureDocs(const RecordKeeper &Records, raw_ostream &OS) {
  const RecordList Machines = startTable(Records, {"Figure"}, OS);
  for (StringRef Figure : getFigureNames(Records)) {
    OS << "| `" << Figure << "` |";
    for (const Record *Machine : Machines)
      OS << formatv(" {0:N} |", getFigure(*Machine, Figure));
    OS << '\n';
  }
}

static void emitTimingDocs(const RecordKeeper &Records, raw_ostream &OS) {
  const RecordList Machines = startTable(Records, {"Class", "Pipe"}, OS);
  for (const Record *Class : getNumbered(Records, "InstrClass")) {
    OS << formatv("| {0} | {1} |", Class->getValueAsString("Summary"),
                  getPipeName(Class->getValueAsDef("Unit")));
    for (const Record *Machine : Machines) {
      if (const Record *Row = findTiming(*Machine, Class))
        OS << formatv(" {0} / {1}{2} |", Row->getValueAsInt("Latency"),
                      Row->getValueAsInt("Interval"),
                      Row->getValueAsBit("Scoreboarded") ? ", scoreboard" : "");
      else
        OS << " absent |";
    }
    OS << '\n';
  }
}

static TableGen::Emitter::Opt
    FigureDocs("gen-figure-docs", emitFigureDocs,
               "Generate the manual's processor figures");
static TableGen::Emitter::Opt TimingDocs("gen-timing-docs", emitTimingDocs,
                                         "Generate the manual's timing table");
static TableGen::Emitter::Opt Option("gen-processors", emitProcessors,
                                     "Generate the table of processors");
