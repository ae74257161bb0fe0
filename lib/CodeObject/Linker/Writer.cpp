//===-- Writer.cpp - Join sections into a code object ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The result goes through the assembler's streamer, so it has the very format
/// of a compiled one. Calls, shared addresses and debug information are
/// resolved here. Other addresses stay relocations, for the loader.
///
//===----------------------------------------------------------------------===//

#include "Writer.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUEncoding.h"
#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectStreamer.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

namespace {

class Writer {
public:
  Writer(const SymbolTable &Symbols, const LinkedKernels &Kernels, MCLayer &MC);

  Expected<std::string> run();

private:
  struct OutputSection {
    uint64_t Size = 0;
    std::vector<const InputSection *> Parts;
  };

  MCSection *chooseOutput(const InputSection &Section);
  Error layOut();
  std::optional<uint64_t> evaluate(const InputSection &Section,
                                   const InputRelocation &R) const;
  MCSymbol *getLabel(const InputSymbol &Symbol);
  void emitLabel(const InputSymbol &Symbol);
  void replaceByNop(MutableArrayRef<uint8_t> Instruction) const;
  Error emitPart(const InputSection &Section);

  const SymbolTable &Symbols;
  const LinkedKernels &Kernels;
  const MCLayer &MC;
  MCContext &Context;
  std::unique_ptr<MCObjectFileInfo> Standard;
  SmallString<0> Bytes;
  raw_svector_ostream OS{Bytes};
  std::unique_ptr<MCStreamer> Out;

  MapVector<MCSection *, OutputSection> Outputs;
  /// From the start of the output section, or of shared memory.
  DenseMap<const InputSection *, uint64_t> Offsets;
  DenseMap<const InputSymbol *, MCSymbol *> Labels;
  DenseMap<const InputSection *, SmallVector<const InputSymbol *, 1>> LabelsIn;
};

} // namespace

Writer::Writer(const SymbolTable &Symbols, const LinkedKernels &Kernels,
               MCLayer &MC)
    : Symbols(Symbols), Kernels(Kernels), MC(MC), Context(MC.Context),
      Standard(MC.Target.createMCObjectFileInfo(Context, /*PIC=*/false)),
      Offsets(Kernels.SharedOffsets) {
  Context.setObjectFileInfo(Standard.get());
  std::unique_ptr<MCAsmBackend> Backend(
      MC.Target.createMCAsmBackend(*MC.STI, *MC.MRI, MC.Options));
  std::unique_ptr<MCObjectWriter> File = Backend->createObjectWriter(OS);
  Out.reset(MC.Target.createMCObjectStreamer(
      MC.Triple, Context, std::move(Backend), std::move(File),
      std::unique_ptr<MCCodeEmitter>(
          MC.Target.createMCCodeEmitter(*MC.MII, Context)),
      *MC.STI));
  Out->initSections(/*NoExecStack=*/false, *MC.STI);
}

MCSection *Writer::chooseOutput(const InputSection &Section) {
  if (Section.Kind == InputSection::Code)
    return Standard->getTextSection();
  if (Section.Kind == InputSection::Debug)
    return Context.getELFSection(Section.Name, ELF::SHT_PROGBITS, 0);
  if (Section.Contents.empty())
    return Standard->getBSSSection();
  return Section.Kind == InputSection::ReadOnly ? Standard->getReadOnlySection()
                                                : Standard->getDataSection();
}

Error Writer::layOut() {
  uint64_t Total = 0;
  for (const ObjectFile *File : Symbols.files()) {
    for (const InputSection &Section : File->Sections) {
      if (!Symbols.isLive(&Section) || Section.Kind == InputSection::Shared)
        continue;
      MCSection *Chosen = chooseOutput(Section);
      // DWARF's units follow each other without gaps.
      const Align Alignment = Section.Kind == InputSection::Debug
                                  ? Align()
                                  : Symbols.getAlignment(Section);
      // An assembler would have padded the file that far.
      if (!Chosen->isBssSection() &&
          Alignment > std::max<uint64_t>(File->Bytes->getBufferSize(), 4096))
        return File->makeError("the code object is damaged: '" + Section.Name +
                               "' has an impossible alignment");
      Chosen->ensureMinAlignment(Alignment);
      OutputSection &Output = Outputs[Chosen];
      const uint64_t Start = alignTo(Output.Size, Alignment);
      Offsets[&Section] = Start;
      Total += Start + Section.Size - Output.Size;
      if (Total >= MaxSectionBytes)
        return File->makeError("with " + describePlace(Section, 0) +
                               ", the code object would reach 4 GiB");
      Output.Size = Start + Section.Size;
      Output.Parts.push_back(&Section);
    }
  }
  return Error::success();
}

/// What \p R is to write, unless that depends on loading.
std::optional<uint64_t> Writer::evaluate(const InputSection &Section,
                                         const InputRelocation &R) const {
  const bool IsDebug = Section.Kind == InputSection::Debug;
  // Debug information is about its own file's copy, even if another prevails.
  const InputSymbol &Target = IsDebug && !R.Symbol->IsUndefined
                                  ? *R.Symbol
                                  : Symbols.resolve(*R.Symbol);
  if (IsDebug && (Target.IsUndefined ||
                  (Target.Section && !Symbols.isLive(Target.Section)))) {
    // DWARF's readers skip the highest address. In these two lists that has
    // another meaning, so the range becomes empty.
    const bool IsList =
        is_contained({".debug_ranges", ".debug_loc"}, Section.Name);
    return IsList ? 1 : maxUIntN(8 * getRelocationBytes(R.Type));
  }

  const uint64_t Value = Offsets.lookup(Target.Section) +
                         (Target.IsUndefined ? 0 : Target.Value) + R.Addend;
  // A call of a weak function that nobody defines leaves the code, and faults.
  if (R.Type == R_MYGPU_CALL32)
    return Target.Section ? Value - Offsets.at(&Section) - R.Offset : INT32_MIN;
  if (IsDebug || !Target.Section ||
      Target.Section->Kind == InputSection::Shared)
    return Value;
  return std::nullopt;
}

MCSymbol *Writer::getLabel(const InputSymbol &Symbol) {
  MCSymbol *&Label = Labels[&Symbol];
  if (!Label) {
    // Unlike others, this kind may share its name with another file's.
    Label = Context.createLocalSymbol(Symbol.Name.empty() ? ".L" : Symbol.Name);
    LabelsIn[Symbol.Section].push_back(&Symbol);
  }
  return Label;
}

void Writer::emitLabel(const InputSymbol &Symbol) {
  MCSymbol *Label = Labels.at(&Symbol);
  if (!Symbol.isLocal())
    Out->emitSymbolAttribute(Label, Symbol.isWeak() ? MCSA_Weak : MCSA_Global);
  if (Symbol.Type == ELF::STT_FUNC)
    Out->emitSymbolAttribute(Label, MCSA_ELF_TypeFunction);
  else if (Symbol.Type == ELF::STT_OBJECT)
    Out->emitSymbolAttribute(Label, MCSA_ELF_TypeObject);
  Out->emitELFSize(Label, MCConstantExpr::create(Symbol.Size, Context));
  Out->emitLabel(Label);
}

static MCFixupKind getFixupKind(uint32_t Type) {
  switch (Type) {
  case R_MYGPU_LO32:
    return fixup_mygpu_lo32;
  case R_MYGPU_HI32:
    return fixup_mygpu_hi32;
  default:
    return MCFixup::getDataKindForSize(getRelocationBytes(Type));
  }
}

/// Later instructions may count on its control code, so that stays.
void Writer::replaceByNop(MutableArrayRef<uint8_t> Instruction) const {
  const MCInst Old = *MC.decode(Instruction);
  const MCOperand &Control =
      Old.getOperand(getControlIndex(MC.MII->get(Old.getOpcode())));
  SmallString<InstructionBytes> Nop;
  SmallVector<MCFixup, 0> Fixups;
  static_cast<MCObjectStreamer &>(*Out)
      .getAssembler()
      .getEmitter()
      .encodeInstruction(
          MCInstBuilder(NOP).addReg(PT).addImm(0).addOperand(Control), Nop,
          Fixups, *MC.STI);
  copy(Nop, Instruction.begin());
}

Error Writer::emitPart(const InputSection &Section) {
  // What has a place in the section: a label, or a relocation that remains.
  struct Mark {
    uint64_t Offset;
    const InputSymbol *Symbol;
    const InputRelocation *Relocation;
  };
  std::vector<Mark> Marks;
  for (const InputSymbol *Symbol : LabelsIn.lookup(&Section))
    Marks.push_back({Symbol->Value, Symbol, nullptr});
  std::vector<uint8_t> Contents = Section.Contents.vec();
  for (uint64_t Offset : Kernels.UnsafeJoins.lookup(&Section))
    replaceByNop(MutableArrayRef(Contents).slice(Offset));
  for (const InputRelocation &R : Section.Relocations) {
    if (std::optional<uint64_t> Value = evaluate(Section, R); !Value)
      Marks.push_back({R.Offset, nullptr, &R});
    else if (!applyRelocation(R.Type, *Value, &Contents[R.Offset]))
      return Section.File->makeError(
          formatv("in {0}: the value {1:x} of {2} does not fit in 32 bits",
                  describePlace(Section, R.Offset), *Value, quote(*R.Symbol)));
  }
  sort(Marks, [](const Mark &A, const Mark &B) {
    return std::tie(A.Offset, A.Relocation, A.Symbol) <
           std::tie(B.Offset, B.Relocation, B.Symbol);
  });

  uint64_t Done = 0;
  auto AdvanceTo = [&](uint64_t Offset) {
    if (Contents.empty())
      Out->emitZeros(Offset - Done);
    else
      Out->emitBytes(toStringRef(Contents).slice(Done, Offset));
    Done = Offset;
  };
  for (const auto &[Offset, Symbol, R] : Marks) {
    if (Offset < Done)
      return Section.File->makeError(
          "the code object is damaged: something lies inside a relocation of " +
          describePlace(Section, Offset));
    AdvanceTo(Offset);
    if (Symbol) {
      emitLabel(*Symbol);
      continue;
    }
    const MCExpr *Address = MCBinaryExpr::createAdd(
        MCSymbolRefExpr::create(Labels.at(&Symbols.resolve(*R->Symbol)),
                                Context),
        MCConstantExpr::create(R->Addend, Context), Context);
    const unsigned Size = getRelocationBytes(R->Type);
    auto &Stream = static_cast<MCObjectStreamer &>(*Out);
    Stream.ensureHeadroom(Size);
    Stream.addFixup(Address, getFixupKind(R->Type));
    AdvanceTo(Offset + Size);
  }
  AdvanceTo(Section.Size);
  return Error::success();
}

Expected<std::string> Writer::run() {
  if (Error E = layOut())
    return E;

  for (const ObjectFile *File : Symbols.files())
    for (const InputSymbol &Symbol : File->Symbols)
      if (Symbols.isKept(Symbol) &&
          Symbol.Section->Kind != InputSection::Debug &&
          isNamedByAuthor(Symbol))
        getLabel(Symbol);
  for (const OutputSection &Output : make_second_range(Outputs))
    for (const InputSection *Part : Output.Parts)
      for (const InputRelocation &R : Part->Relocations)
        if (!evaluate(*Part, R))
          getLabel(Symbols.resolve(*R.Symbol));
  for (const InputFunction &Kernel : Kernels.Kernels)
    getLabel(*Kernel.Symbol);

  for (auto &[Section, Output] : Outputs) {
    Out->switchSection(Section);
    uint64_t End = 0;
    for (const InputSection *Part : Output.Parts) {
      Out->emitZeros(Offsets.at(Part) - End);
      if (Error E = emitPart(*Part))
        return E;
      End = Offsets.at(Part) + Part->Size;
    }
  }

  std::string Fault;
  Context.setDiagnosticHandler([&](const SMDiagnostic &Found, auto &&...) {
    Fault = Found.getMessage();
  });
  for (const InputFunction &Kernel : Kernels.Kernels)
    MyGPUTargetStreamer::get(*Out).emitKernel(
        *Labels.at(Kernel.Symbol), Kernel.Descriptor, Kernel.Arguments,
        Symbols.getProcessor());
  Out->finish();
  if (Context.hadError())
    return Symbols.files().front()->makeError("cannot link: " + Fault);
  return Bytes.str().str();
}

Expected<std::string> mygpu::writeCodeObject(const SymbolTable &Symbols,
                                             const LinkedKernels &Kernels,
                                             MCLayer &MC) {
  return Writer(Symbols, Kernels, MC).run();
}
