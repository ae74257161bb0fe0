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

static void emitTimings(const Record &Machine, ArrayRef<const Record *> Classes,
                        raw_ostream &OS) {
  RecordList Timings = Machine.getValueAsListOfDefs("Timings");
  for (const Record *Class : Classes) {
    OS << "    {" << Class->getValueAsDef("Unit")->getName();
    auto Row = find_if(Timings, [&](const Record *Timing) {
      return Timing->getValueAsDef("Class") == Class;
    });
    if (Row != Timings.end())
      OS << formatv(", {0}, {1}, {2}", (*Row)->getValueAsInt("Latency"),
                    (*Row)->getValueAsInt("Interval"),
                    (*Row)->getValueAsBit("Scoreboarded"));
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
    OS << "inline constexpr unsigned NumPipes = "
       << getNumbered(Records, "Pipe").size() << ";\n"
       << "inline constexpr unsigned NumInstrClasses = " << Classes.size()
       << ";\n\n"
       << "struct ProcessorFigures {\n";
    for (StringRef Figure : Figures)
      OS << "  unsigned " << Figure << ";\n";
    OS << "};\n\ninline constexpr StringLiteral PipeNames[] = {\n";
    for (const Record *Pipe : getNumbered(Records, "Pipe")) {
      StringRef Name = Pipe->getName();
      Name.consume_back("Pipe");
      OS << "  \"" << Name << "\",\n";
    }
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
    for (StringRef Figure : Figures) {
      const auto *Bit = dyn_cast<BitInit>(Machine->getValueInit(Figure));
      OS << formatv("    {0}, // {1}\n",
                    Bit ? Bit->getValue() : Machine->getValueAsInt(Figure),
                    Figure);
    }
    OS << "  }, \"" << Machine->getValueAsString("Name") << "\", {\n";
    emitTimings(*Machine, Classes, OS);
    OS << "  }},\n";
  }
  OS << "};\n";
}

static TableGen::Emitter::Opt Option("gen-processors", emitProcessors,
                                     "Generate the table of processors");
