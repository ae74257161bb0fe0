//===-- DescriptorEmitter.cpp - Generate the kernel descriptor ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns MyGPUDescriptor.td into a C header, the table that the MC layer and
/// the object reader work from, and the manual's tables.
///
//===----------------------------------------------------------------------===//

#include "Common.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mygpu;

namespace {
/// The fields in order of offset, known to fit and not to overlap.
struct Layout {
  explicit Layout(const RecordKeeper &Records);

  RecordList Fields;
  int64_t Version;
  int64_t Size;
};
} // namespace

static int64_t getOffset(const Record *Field) {
  return Field->getValueAsInt("Offset");
}
static int64_t getSize(const Record *Field) {
  return Field->getValueAsInt("Size");
}

Layout::Layout(const RecordKeeper &Records)
    : Fields(getInSourceOrder(Records, "DescriptorField")) {
  const Record &Format = getRequiredDef(Records, "DescriptorFormat");
  Version = Format.getValueAsInt("Version");
  Size = Format.getValueAsInt("Size");
  llvm::sort(Fields, [](const Record *A, const Record *B) {
    return getOffset(A) < getOffset(B);
  });

  const Record *Previous = nullptr;
  for (const Record *Field : Fields) {
    if (!is_contained({1, 2, 4, 8}, getSize(Field)) ||
        getOffset(Field) % getSize(Field))
      PrintFatalError(
          Field, "a field has 1, 2, 4 or 8 bytes, at a multiple of its size");
    if (getOffset(Field) < 0 || getOffset(Field) + getSize(Field) > Size)
      PrintFatalError(Field, "the field lies outside the descriptor's " +
                                 Twine(Size) + " bytes");
    if (Previous && getOffset(Previous) + getSize(Previous) > getOffset(Field))
      PrintFatalError(Field,
                      "the field overlaps '" + Previous->getName() + "'");
    Previous = Field;
  }
}

static void emitStructure(const Layout &Descriptor, raw_ostream &OS) {
  int64_t End = 0;
  auto PadTo = [&](int64_t Offset) {
    if (Offset != End)
      OS << formatv("  uint8_t Reserved{0}[{1}];\n", End, Offset - End);
  };
  OS << "/** On a little-endian host, this is the layout in the object. */\n"
        "typedef struct MyGPUDescriptor {\n";
  for (const Record *Field : Descriptor.Fields) {
    PadTo(getOffset(Field));
    OS << formatv("  /** {0} */\n  uint{1}_t {2};\n",
                  Field->getValueAsString("Summary"), 8 * getSize(Field),
                  Field->getName());
    End = getOffset(Field) + getSize(Field);
  }
  PadTo(Descriptor.Size);
  OS << "} MyGPUDescriptor;\n\n";
}

static void emitHeader(const RecordKeeper &Records, raw_ostream &OS) {
  Layout Descriptor(Records);
  emitSourceFileHeader("MyGPU kernel descriptors, for C and C++", OS, Records);
  OS << "#ifndef MYGPU_DESCRIPTOR_H\n#define MYGPU_DESCRIPTOR_H\n\n"
        "#include <stdint.h>\n\n"
     << "#define MYGPU_FORMAT_VERSION " << Descriptor.Version << "\n\n";
  emitStructure(Descriptor, OS);

  OS << "typedef enum MyGPUArgumentKind {\n";
  for (const Record *Kind : getInSourceOrder(Records, "ArgumentKind"))
    OS << formatv("  /** {0} */\n  MyGPU{1}Argument = {2},\n",
                  Kind->getValueAsString("Summary"),
                  Kind->getValueAsString("Name"), Kind->getValueAsInt("Value"));
  OS << R"(} MyGPUArgumentKind;

typedef struct MyGPUArgument {
  MyGPUArgumentKind Kind;
  /** In bytes, from the start of the constant bank. */
  uint32_t Offset;
  uint32_t Size;
  /** What the memory behind a pointer must be aligned to; 0 if unstated. */
  uint32_t Alignment;
} MyGPUArgument;

#endif
)";
}

static void emitField(const Record *Field, raw_ostream &OS) {
  StringRef Limit = Field->getValueAsString("Limit");
  uint64_t Widest =
      Field->getValueAsBit("IsFlag") ? 1 : maxUIntN(8 * getSize(Field));
  OS << formatv("  {{\"{0}\", {1}, {2}, {3}, {4}, Gathering::{5},\n",
                Field->getValueAsString("Directive"), getOffset(Field),
                getSize(Field), Field->getValueAsBit("IsRequired"),
                Field->getValueAsBit("IsForLinker"),
                Field->getValueAsDef("Gather")->getName())
     << "   [](const MyGPUDescriptor &D) -> uint64_t { return D."
     << Field->getName() << "; },\n"
     << "   [](MyGPUDescriptor &D, uint64_t Value) { D." << Field->getName()
     << " = Value; },\n"
     << "   [](const Processor &P) -> uint64_t { return ";
  if (Limit.empty())
    OS << Widest << 'U';
  else
    OS << "std::min<uint64_t>(P." << Limit << ", " << Widest << "U)";
  OS << "; }},\n";
}

static void emitTables(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("MyGPU kernel descriptor tables", OS, Records);
  OS << "static constexpr DescriptorField DescriptorFields[] = {\n";
  for (const Record *Field : Layout(Records).Fields)
    emitField(Field, OS);
  OS << "};\n\nstatic constexpr ArgumentKindName ArgumentKindNames[] = {\n";
  for (const Record *Kind : getInSourceOrder(Records, "ArgumentKind")) {
    StringRef Name = Kind->getValueAsString("Name");
    OS << formatv("  {{MyGPU{0}Argument, \"{1}\"},\n", Name, Name.lower());
  }
  OS << "};\n";
}

static void emitFieldDocs(const RecordKeeper &Records, raw_ostream &OS) {
  emitTableHead(
      OS, {"Offset", "Bytes", "Member", "Directive", "Over calls", "Meaning"});
  for (const Record *Field : Layout(Records).Fields) {
    StringRef Directive = Field->getValueAsString("Directive");
    OS << formatv("| {0} | {1} | `{2}` | ", getOffset(Field), getSize(Field),
                  Field->getName());
    if (!Directive.empty())
      OS << "`." << Directive
         << (Field->getValueAsBit("IsRequired") ? "` (required) " : "` ");
    OS << "| ";
    if (StringRef Rule =
            Field->getValueAsDef("Gather")->getValueAsString("Summary");
        !Rule.empty())
      OS << Rule << ' ';
    OS << "| " << (Field->getValueAsBit("IsForLinker") ? "*(linker)* " : "")
       << Field->getValueAsString("Summary") << " |\n";
  }
}

static void emitArgumentDocs(const RecordKeeper &Records, raw_ostream &OS) {
  emitTableHead(OS, {"Value", "Kind", "What the launcher writes"});
  for (const Record *Kind : getInSourceOrder(Records, "ArgumentKind"))
    OS << formatv("| {0} | `{1}` | {2} |\n", Kind->getValueAsInt("Value"),
                  Kind->getValueAsString("Name").lower(),
                  Kind->getValueAsString("Summary"));
}

static TableGen::Emitter::Opt Options[] = {
    {"gen-descriptor-header", emitHeader, "Generate the descriptor's C header"},
    {"gen-descriptor-tables", emitTables,
     "Generate the descriptor's field table"},
    {"gen-descriptor-docs", emitFieldDocs, "Document the descriptor's fields"},
    {"gen-argument-docs", emitArgumentDocs, "Document the kinds of argument"},
};
