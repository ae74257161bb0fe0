//===-- ProcessorEmitter.cpp - Generate the table of processors -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each integer field of class Machine becomes a member of the same name, so a
/// new figure needs no change here. The table is a file of its own, so that a
/// change to a record recompiles one source.
///
//===----------------------------------------------------------------------===//

#include "Figures.h"

using namespace llvm;
using namespace mygpu;

static std::vector<Figure> getMachineFigures(const RecordKeeper &Records) {
  std::vector<Figure> Figures = getFigures(Records);
  erase_if(Figures, [](const Figure &F) { return F.Class; });
  return Figures;
}

/// The records of \p Class, whose values must count up from zero.
static RecordList getNumbered(const RecordKeeper &Records, StringRef Class) {
  RecordList Result = getInSourceOrder(Records, Class);
  for (auto [Index, R] : enumerate(Result))
    if (R->getValueAsInt("Value") != static_cast<int64_t>(Index))
      PrintFatalError(R, "this record must have the number " + Twine(Index));
  return Result;
}

static StringRef getPipeName(const Record *Pipe) {
  StringRef Name = Pipe->getName();
  Name.consume_back("Pipe");
  return Name;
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

static void emitTypes(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("What describes a MyGPU processor", OS, Records);
  emitEnum(Records, "Pipe", OS);
  emitEnum(Records, "InstrClass", OS);
  emitEnum(Records, "Requirement", OS);
  OS << "inline constexpr unsigned NumPipes = "
     << getNumbered(Records, "Pipe").size() << ";\n"
     << "inline constexpr unsigned NumInstrClasses = "
     << getNumbered(Records, "InstrClass").size() << ";\n\n"
     << "struct ProcessorFigures {\n  unsigned Id;\n";
  for (const Figure &F : getMachineFigures(Records))
    OS << "  unsigned " << F.Name << ";\n";
  OS << "};\n\ninline constexpr StringLiteral PipeNames[] = {\n";
  for (const Record *Pipe : getNumbered(Records, "Pipe"))
    OS << "  \"" << getPipeName(Pipe) << "\",\n";
  OS << "};\n";
}

static void emitProcessors(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("MyGPU processors", OS, Records);
  OS << "static constexpr Processor Processors[] = {\n";
  for (const Record *Machine : getMachines(Records)) {
    OS << "  {{\n    " << Machine->getValueAsInt("Id") << ", // Id\n";
    for (const Figure &F : getMachineFigures(Records))
      OS << formatv("    {0}, // {1}\n", F.getValue(*Machine), F.Name);
    OS << "  }, \"" << Machine->getValueAsString("Name") << "\", {\n";
    emitTimings(*Machine, getNumbered(Records, "InstrClass"), OS);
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
  OS << "| `Id` |";
  for (const Record *Machine : Machines)
    OS << ' ' << Machine->getValueAsInt("Id") << " |";
  OS << '\n';
  for (const Figure &F : getMachineFigures(Records)) {
    OS << "| `" << F.Name << "` |";
    for (const Record *Machine : Machines)
      OS << formatv(" {0:N} |", F.getValue(*Machine));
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
static TableGen::Emitter::Opt
    Types("gen-processor-types", emitTypes,
          "Generate the types that describe a processor");
static TableGen::Emitter::Opt Option("gen-processors", emitProcessors,
                                     "Generate the table of processors");
