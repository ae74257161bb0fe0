//===-- MyGPUAsmBackend.cpp - Resolve fixups, or relocate them ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// No stock tool can apply our relocations, so only what depends on linking or
/// loading is left to one.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUEncoding.h"
#include "mygpu/Descriptor.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
class MyGPUELFObjectWriter final : public MCELFObjectTargetWriter {
public:
  MyGPUELFObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit=*/true, ELF::ELFOSABI_NONE, EM_MYGPU,
                                /*HasRelocationAddend=*/true,
                                MYGPU_FORMAT_VERSION) {}

  unsigned getRelocType(const MCFixup &Fixup, const MCValue &,
                        bool IsPCRel) const override;

  /// A descriptor's relocation is what names its kernel.
  bool needsRelocateWithSymbol(const MCValue &, unsigned) const override {
    return true;
  }
};

class MyGPUAsmBackend final : public MCAsmBackend {
public:
  explicit MyGPUAsmBackend(const MCSubtargetInfo &STI)
      : MCAsmBackend(endianness::little), DefaultSTI(STI) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return std::make_unique<MyGPUELFObjectWriter>();
  }

  MCFixupKindInfo getFixupKindInfo(MCFixupKind Kind) const override;
  void applyFixup(const MCFragment &F, const MCFixup &Fixup,
                  const MCValue &Target, uint8_t *Data, uint64_t Value,
                  bool IsResolved) override;
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *STI) const override;

private:
  uint64_t resolveBranch(const MCFragment &F, const MCFixup &Fixup,
                         const MCValue &Target) const;

  const MCSubtargetInfo &DefaultSTI;
};
} // namespace

unsigned MyGPUELFObjectWriter::getRelocType(const MCFixup &Fixup,
                                            const MCValue &,
                                            bool IsPCRel) const {
  if (Fixup.getKind() == fixup_mygpu_call)
    return R_MYGPU_CALL32;
  if (IsPCRel) {
    reportError(
        Fixup.getLoc(),
        "the distance between two sections is not known until they are loaded");
    return R_MYGPU_NONE;
  }
  switch (Fixup.getKind()) {
  case FK_Data_8:
    return R_MYGPU_ABS64;
  case FK_Data_4:
    return R_MYGPU_ABS32;
  case fixup_mygpu_lo32:
    return R_MYGPU_LO32;
  case fixup_mygpu_hi32:
    return R_MYGPU_HI32;
  default:
    reportError(Fixup.getLoc(), "an address needs 4 or 8 bytes");
    return R_MYGPU_NONE;
  }
}

MCFixupKindInfo MyGPUAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  switch (Kind) {
  case fixup_mygpu_lo32:
    return {"fixup_mygpu_lo32", 0, 32, 0};
  case fixup_mygpu_hi32:
    return {"fixup_mygpu_hi32", 0, 32, 0};
  case fixup_mygpu_branch:
    return {"fixup_mygpu_branch", 0, 32, 0};
  case fixup_mygpu_call:
    return {"fixup_mygpu_call", 0, 32, 0};
  default:
    return MCAsmBackend::getFixupKindInfo(Kind);
  }
}

/// ELF would leave any global target to the linker, but ours replaces only a
/// weak one.
static bool isForLinker(const MCFragment &F, const MCValue &Callee) {
  const auto *Label = static_cast<const MCSymbolELF *>(Callee.getAddSym());
  if (!Label || Callee.getSubSym())
    return false;
  if (Label->isUndefined())
    return !Label->isTemporary();
  return Label->isInSection() && Label->getSection().isText() &&
         (&Label->getSection() != F.getParent() ||
          Label->getBinding() == ELF::STB_WEAK);
}

uint64_t MyGPUAsmBackend::resolveBranch(const MCFragment &F,
                                        const MCFixup &Fixup,
                                        const MCValue &Target) const {
  auto Refuse = [&](const Twine &Message) {
    getContext().reportError(Fixup.getLoc(), Message);
    return 0;
  };
  const MCSymbol *Label = Target.getAddSym();
  if (Label && Label->isUndefined())
    return Refuse("the target '" + Label->getName() + "' is not defined");
  if (!Label || Target.getSubSym() || !Label->isInSection() ||
      &Label->getSection() != F.getParent())
    return Refuse("the target must be a label in the same section");

  uint64_t Distance = Asm->getSymbolOffset(*Label) + Target.getConstant() -
                      Asm->getFragmentOffset(F) - Fixup.getOffset();
  if (Distance % InstructionBytes)
    return Refuse("the target is not the start of an instruction");
  if (!isInt<32>(Distance))
    return Refuse("the target is more than 2 GiB away");
  return Distance;
}

void MyGPUAsmBackend::applyFixup(const MCFragment &F, const MCFixup &Fixup,
                                 const MCValue &Target, uint8_t *Data,
                                 uint64_t Value, bool IsResolved) {
  auto &Writer = static_cast<ELFObjectWriter &>(Asm->getWriter());
  const bool IsUnlinked = Writer.getELFHeaderEFlags() & EF_MYGPU_UNLINKED;
  const bool IsCall = Fixup.getKind() == fixup_mygpu_call;
  if (IsCall && IsUnlinked && isForLinker(F, Target))
    return Writer.recordRelocation(F, Fixup, Target, Value);

  if (IsCall || Fixup.getKind() == fixup_mygpu_branch) {
    Value = resolveBranch(F, Fixup, Target);
  } else if (F.getParent()->getName().starts_with(".debug_")) {
    // Debug information keeps offsets into sections, which debuggers can read.
    uint64_t Unused = Value;
    maybeAddReloc(F, Fixup, Target, Unused, IsResolved || !IsUnlinked);
  } else {
    maybeAddReloc(F, Fixup, Target, Value, IsResolved);
    if (!IsResolved)
      return;
  }

  if (Fixup.getKind() == fixup_mygpu_lo32)
    Value = Lo_32(Value);
  else if (Fixup.getKind() == fixup_mygpu_hi32)
    Value = Hi_32(Value);

  const unsigned Bits = getFixupKindInfo(Fixup.getKind()).TargetSize;
  if (Bits && !isIntN(Bits, Value) && !isUIntN(Bits, Value))
    getContext().reportError(Fixup.getLoc(),
                             "the value " + Twine(static_cast<int64_t>(Value)) +
                                 " does not fit in " + Twine(Bits) + " bits");
  for (unsigned I = 0; I != Bits / 8; ++I)
    Data[I] = Value >> 8 * I;
}

bool MyGPUAsmBackend::writeNopData(raw_ostream &OS, uint64_t Count,
                                   const MCSubtargetInfo *STI) const {
  if (!STI)
    STI = &DefaultSTI;
  ControlCode Code;
  Code.Stall = getProcessor(*STI).HasInterlocks ? 0 : 1;
  SmallString<InstructionBytes> Nop;
  SmallVector<MCFixup, 0> Fixups;
  Asm->getEmitter().encodeInstruction(
      MCInstBuilder(NOP).addReg(PT).addImm(0).addImm(Code.encode()), Nop,
      Fixups, *STI);

  OS.write_zeros(Count % InstructionBytes);
  for (uint64_t I = 0; I != Count / InstructionBytes; ++I)
    OS << Nop;
  return true;
}

MCAsmBackend *llvm::createMyGPUAsmBackend(const Target &,
                                          const MCSubtargetInfo &STI,
                                          const MCRegisterInfo &,
                                          const MCTargetOptions &) {
  return new MyGPUAsmBackend(STI);
}
