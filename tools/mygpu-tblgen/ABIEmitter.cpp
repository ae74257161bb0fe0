//===-- ABIEmitter.cpp - Generate the ABI's constants ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Common.h"

using namespace llvm;
using namespace mygpu;

static void emitABI(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("MyGPU ABI constants", OS, Records);
  NamespaceEmitter Namespace(OS, "llvm::MyGPU");
  for (StringRef Class : {"AddressSpace", "LaunchWord", "SpecialRegister"})
    emitEnum(Records, Class, OS);
  for (const Record *R : getInSourceOrder(Records, "ABIConstant"))
    OS << formatv("inline constexpr unsigned {0} = {1};\n", R->getName(),
                  R->getValueAsInt("Value"));

  OS << "\ninline constexpr std::pair<SpecialRegister, StringLiteral> "
        "SpecialRegisterNames[] = {\n";
  for (const Record *R : getInSourceOrder(Records, "SpecialRegister"))
    OS << formatv("  {{{0}, \"{1}\"},\n", R->getName(),
                  R->getValueAsString("AsmName"));
  OS << "};\n";
}

/// Prints a table of the records of \p Class, by value.
static void emitValueTable(const RecordKeeper &Records, StringRef Class,
                           StringRef ValueTitle, raw_ostream &OS) {
  RecordList Rows = getInSourceOrder(Records, Class);
  llvm::sort(Rows, [](const Record *A, const Record *B) {
    return A->getValueAsInt("Value") < B->getValueAsInt("Value");
  });
  emitTableHead(OS, {ValueTitle, "Name", "Meaning"});
  for (const Record *R : Rows) {
    int64_t Value = R->getValueAsInt("Value");
    OS << formatv(isUInt<16>(Value) ? "| {0} | `" : "| {0:x8} | `", Value)
       << (R->getValue("AsmName") ? R->getValueAsString("AsmName")
                                  : R->getName())
       << '`';
    if (R->getValue("Type"))
      OS << " (" << R->getValueAsDef("Type")->getName() << ')';
    OS << " | " << getSummaryCell(*R) << " |\n";
  }
}

static void emitAddressSpaceDocs(const RecordKeeper &Records, raw_ostream &OS) {
  emitValueTable(Records, "AddressSpace", "Number", OS);
}

static void emitConstantDocs(const RecordKeeper &Records, raw_ostream &OS) {
  emitValueTable(Records, "ABIConstant", "Value", OS);
}

static void emitLaunchWordDocs(const RecordKeeper &Records, raw_ostream &OS) {
  emitValueTable(Records, "LaunchWord", "Offset", OS);
}

static void emitSpecialRegisterDocs(const RecordKeeper &Records,
                                    raw_ostream &OS) {
  emitValueTable(Records, "SpecialRegister", "Number", OS);
}

static TableGen::Emitter::Opt Options[] = {
    {"gen-abi", emitABI, "Generate the ABI's constants"},
    {"gen-address-space-docs", emitAddressSpaceDocs,
     "Document the address spaces"},
    {"gen-constant-docs", emitConstantDocs, "Document the ABI's constants"},
    {"gen-launch-word-docs", emitLaunchWordDocs, "Document the launch words"},
    {"gen-special-register-docs", emitSpecialRegisterDocs,
     "Document the special registers"},
};
