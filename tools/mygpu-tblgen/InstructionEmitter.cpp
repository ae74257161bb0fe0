//===-- InstructionEmitter.cpp - Generate tables of instructions ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A mnemonic names exactly one opcode, so the assembler needs a look-up and no
/// matcher. The manual's reference comes from the same records.
///
//===----------------------------------------------------------------------===//

#include "Common.h"
#include <map>

using namespace llvm;
using namespace mygpu;

static void emitMnemonics(const RecordKeeper &Records, raw_ostream &OS) {
  std::map<StringRef, const Record *> ByMnemonic;
  for (const Record *Inst : getInstructions(Records)) {
    auto [Holder, IsNew] =
        ByMnemonic.try_emplace(Inst->getValueAsString("Mnemonic"), Inst);
    if (!IsNew)
      PrintFatalError(Inst, "'" + Holder->second->getName() +
                                "' has the same mnemonic");
  }

  emitSourceFileHeader("MyGPU mnemonics, in sorted order", OS, Records);
  OS << "static constexpr Mnemonic Mnemonics[] = {\n";
  for (auto [Name, Inst] : ByMnemonic)
    OS << formatv("  {{\"{0}\", MyGPU::{1}},\n", Name, Inst->getName());
  OS << "};\n";
}

static void emitSyntax(const Record &Inst, raw_ostream &OS) {
  OS << '`' << Inst.getValueAsString("Mnemonic");
  StringRef Separator = " ";
  for (StringRef List : {"OutOperandList", "Sources"}) {
    const DagInit *Operands = Inst.getValueAsDag(List);
    for (unsigned I = 0; I != Operands->getNumArgs(); ++I) {
      OS << Separator << Operands->getArgNameStr(I) << ':'
         << Operands->getArg(I)->getAsString();
      Separator = ", ";
    }
  }
  OS << '`';
}

static void emitInstructionDocs(const RecordKeeper &Records, raw_ostream &OS) {
  const RecordList Instructions = getInstructions(Records);
  ListSeparator Gap("\n");
  for (const Record *Class : getInSourceOrder(Records, "InstrClass")) {
    OS << Gap << "### " << Class->getValueAsString("Summary") << "\n\n";
    emitTableHead(OS, {"Opcode", "Syntax", "Meaning"});
    for (const Record *Inst : Instructions) {
      if (Inst->getValueAsDef("Class") != Class)
        continue;
      OS << formatv("| {0:x3} | ", Inst->getValueAsInt("Opcode"));
      emitSyntax(*Inst, OS);
      OS << " | " << getSummaryCell(*Inst) << " |\n";
    }
  }
}

static TableGen::Emitter::Opt Options[] = {
    {"gen-mnemonics", emitMnemonics, "Generate the assembler's mnemonics"},
    {"gen-instruction-docs", emitInstructionDocs, "Document the instructions"},
};
