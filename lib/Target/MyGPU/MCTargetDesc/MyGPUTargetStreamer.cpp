//===-- MyGPUTargetStreamer.cpp - Emit MyGPU's directives -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
class TextStreamer final : public MyGPUTargetStreamer {
public:
  TextStreamer(MCStreamer &S, raw_ostream &OS)
      : MyGPUTargetStreamer(S), OS(OS) {}

  void emitProcessor(const Processor &CPU) override { printProcessor(CPU, OS); }

private:
  void emitValidKernel(const MCSymbol &Entry, const MyGPUDescriptor &Descriptor,
                       ArrayRef<MyGPUArgument> Arguments) override {
    beginBlock("kernel", Entry, Descriptor);
    printArguments(Arguments, OS);
    OS << "\t.end_kernel\n";
  }

  void emitValidFunction(const MCSymbol &Entry,
                         const MyGPUDescriptor &Usage) override {
    beginBlock("function", Entry, Usage);
    OS << "\t.end_function\n";
  }

  void beginBlock(StringRef Directive, const MCSymbol &Entry,
                  const MyGPUDescriptor &Fields) {
    OS << "\t." << Directive << ' ';
    Entry.print(OS, getContext().getAsmInfo());
    OS << '\n';
    printDescriptor(Fields, OS);
  }

  raw_ostream &OS;
};

class ObjectStreamer final : public MyGPUTargetStreamer {
public:
  ObjectStreamer(MCStreamer &S, const Processor &CPU)
      : MyGPUTargetStreamer(S), CPU(&CPU) {}

  void emitProcessor(const Processor &NewCPU) override { CPU = &NewCPU; }

  void finish() override;

private:
  void emitValidKernel(const MCSymbol &Entry, const MyGPUDescriptor &Descriptor,
                       ArrayRef<MyGPUArgument> Arguments) override;
  void emitValidFunction(const MCSymbol &Entry,
                         const MyGPUDescriptor &Usage) override;
  void emitRecord(StringRef Section, StringRef Suffix, const MCSymbol &Entry,
                  const MyGPUDescriptor &Fields);
  void beginObject(MCSection *Section, Align Alignment, const Twine &Name,
                   uint64_t Size);

  const Processor *CPU;
};
} // namespace

/// Whether a disassembler that expects the default processor can read its code.
static bool decodesAsDefault(const Processor &CPU) {
  const Processor &Default = getProcessor("");
  return CPU.HasInterlocks == Default.HasInterlocks &&
         CPU.HasMaskStack == Default.HasMaskStack &&
         CPU.hasWideMasks() == Default.hasWideMasks();
}

static bool needsLinking(const MCAssembler &Asm, const MCSection &Text) {
  auto IsForLinker = [&](const MCSection &Section) {
    return (Section.isText() && &Section != &Text) ||
           Section.getName() == FunctionSectionName ||
           Section.getName().starts_with(SharedSectionPrefix);
  };
  auto IsUndefined = [](const MCSymbol &Symbol) {
    return Symbol.isUndefined() && !Symbol.isTemporary() &&
           !Symbol.isCommon() && !Symbol.isVariable();
  };
  return any_of(Asm, IsForLinker) || any_of(Asm.symbols(), IsUndefined);
}

void ObjectStreamer::finish() {
  auto &Out = static_cast<MCELFStreamer &>(Streamer);
  MCSection *Text = getContext().getObjectFileInfo()->getTextSection();
  Out.getWriter().setELFHeaderEFlags(
      CPU->Id | (isRecord(*CPU) ? 0 : EF_MYGPU_FIGURES) |
      (needsLinking(Out.getAssembler(), *Text) ? EF_MYGPU_UNLINKED : 0));
  Text->ensureMinAlignment(Align(InstructionBytes));
  if (isRecord(*CPU) && decodesAsDefault(*CPU))
    return;

  MCSymbol *Label =
      getContext().getOrCreateSymbol(ProcessorSymbolPrefix + CPU->Name);
  if (Label->isDefined())
    return getContext().reportError({}, "the name '" + Label->getName() +
                                            "' is reserved");
  // Stripping keeps a global symbol.
  Out.switchSection(Text);
  Out.emitSymbolAttribute(Label, MCSA_Global);
  Out.emitLabelAtPos(Label, {}, *Text->getBeginSymbol()->getFragment(), 0);
}

void ObjectStreamer::beginObject(MCSection *Section, Align Alignment,
                                 const Twine &Name, uint64_t Size) {
  MCSymbol *Label = getContext().getOrCreateSymbol(Name);
  Streamer.switchSection(Section);
  Streamer.emitValueToAlignment(Alignment);
  Streamer.emitSymbolAttribute(Label, MCSA_ELF_TypeObject);
  Streamer.emitELFSize(Label, MCConstantExpr::create(Size, getContext()));
  Streamer.emitLabel(Label);
}

void ObjectStreamer::emitRecord(StringRef Section, StringRef Suffix,
                                const MCSymbol &Entry,
                                const MyGPUDescriptor &Fields) {
  SmallString<sizeof(Fields)> Bytes;
  raw_svector_ostream OS(Bytes);
  writeDescriptor(Fields, OS);
  beginObject(getContext().getELFSection(Section, ELF::SHT_PROGBITS, 0),
              Align::Of<MyGPUDescriptor>(), Entry.getName() + Suffix,
              Bytes.size());
  constexpr size_t EntryOffset = offsetof(MyGPUDescriptor, Entry);
  Streamer.emitBytes(Bytes.substr(0, EntryOffset));
  Streamer.emitSymbolValue(&Entry, sizeof(Fields.Entry));
  Streamer.emitBytes(Bytes.substr(EntryOffset + sizeof(Fields.Entry)));
}

void ObjectStreamer::emitValidFunction(const MCSymbol &Entry,
                                       const MyGPUDescriptor &Usage) {
  Streamer.pushSection();
  emitRecord(FunctionSectionName, FunctionSuffix, Entry, Usage);
  Streamer.popSection();
}

void ObjectStreamer::emitValidKernel(const MCSymbol &Entry,
                                     const MyGPUDescriptor &Descriptor,
                                     ArrayRef<MyGPUArgument> Arguments) {
  Streamer.pushSection();
  emitRecord(DescriptorSectionName, DescriptorSuffix, Entry, Descriptor);

  SmallString<128> Bytes;
  raw_svector_ostream OS(Bytes);
  writeArgumentNote(Arguments, OS);
  beginObject(getContext().getELFSection(NoteSectionName, ELF::SHT_NOTE, 0),
              Align(NoteAlignment), Entry.getName() + ArgumentsSuffix,
              Bytes.size());
  Streamer.emitBytes(Bytes);

  Streamer.popSection();
}

static Error checkKernel(const MyGPUDescriptor &Descriptor,
                         ArrayRef<MyGPUArgument> Arguments,
                         const Processor &CPU) {
  for (auto [Index, Argument] : enumerate(Arguments))
    if (Error E = checkArgument(Argument, Arguments.take_front(Index)))
      return E;
  return checkDescriptor(Descriptor, CPU);
}

static void fillHeader(MyGPUDescriptor &Record, const Processor &CPU) {
  Record.Version = MYGPU_FORMAT_VERSION;
  Record.ProcessorId = CPU.Id;
  Record.Entry = 0;
}

void MyGPUTargetStreamer::emitFunction(const MCSymbol &Entry,
                                       MyGPUDescriptor Usage,
                                       const Processor &CPU) {
  fillHeader(Usage, CPU);
  emitValidFunction(Entry, Usage);
}

void MyGPUTargetStreamer::emitKernel(const MCSymbol &Entry,
                                     MyGPUDescriptor Descriptor,
                                     ArrayRef<MyGPUArgument> Arguments,
                                     const Processor &CPU, SMLoc Loc) {
  fillHeader(Descriptor, CPU);
  if (Error E = checkKernel(Descriptor, Arguments, CPU))
    getContext().reportError(Loc, "in kernel '" + Entry.getName() +
                                      "': " + toString(std::move(E)));
  else
    emitValidKernel(Entry, Descriptor, Arguments);
}

MCTargetStreamer *llvm::createMyGPUAsmTargetStreamer(MCStreamer &S,
                                                     formatted_raw_ostream &OS,
                                                     MCInstPrinter *) {
  return new TextStreamer(S, OS);
}

MCTargetStreamer *
llvm::createMyGPUObjectTargetStreamer(MCStreamer &S,
                                      const MCSubtargetInfo &STI) {
  return new ObjectStreamer(S, getProcessor(STI));
}

MCTargetStreamer *llvm::createMyGPUNullTargetStreamer(MCStreamer &S) {
  return new MyGPUTargetStreamer(S);
}
