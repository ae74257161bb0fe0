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
    OS << "\t.kernel ";
    Entry.print(OS, getContext().getAsmInfo());
    OS << '\n';
    printDescriptor(Descriptor, OS);
    printArguments(Arguments, OS);
    OS << "\t.end_kernel\n";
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

void ObjectStreamer::finish() {
  auto &Out = static_cast<MCELFStreamer &>(Streamer);
  Out.getWriter().setELFHeaderEFlags(CPU->Id |
                                     (isRecord(*CPU) ? 0 : EF_MYGPU_FIGURES));
  MCSection *Text = getContext().getObjectFileInfo()->getTextSection();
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

void ObjectStreamer::emitValidKernel(const MCSymbol &Entry,
                                     const MyGPUDescriptor &Descriptor,
                                     ArrayRef<MyGPUArgument> Arguments) {
  SmallString<128> Bytes;
  raw_svector_ostream OS(Bytes);
  Streamer.pushSection();

  writeDescriptor(Descriptor, OS);
  beginObject(
      getContext().getELFSection(DescriptorSectionName, ELF::SHT_PROGBITS, 0),
      Align::Of<MyGPUDescriptor>(), Entry.getName() + DescriptorSuffix,
      Bytes.size());
  constexpr size_t EntryOffset = offsetof(MyGPUDescriptor, Entry);
  Streamer.emitBytes(Bytes.substr(0, EntryOffset));
  Streamer.emitSymbolValue(&Entry, sizeof(Descriptor.Entry));
  Streamer.emitBytes(Bytes.substr(EntryOffset + sizeof(Descriptor.Entry)));

  Bytes.clear();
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

void MyGPUTargetStreamer::emitKernel(const MCSymbol &Entry,
                                     MyGPUDescriptor Descriptor,
                                     ArrayRef<MyGPUArgument> Arguments,
                                     const Processor &CPU, SMLoc Loc) {
  Descriptor.Version = MYGPU_FORMAT_VERSION;
  Descriptor.ProcessorId = CPU.Id;
  Descriptor.Entry = 0;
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
