//===-- MyGPUDisassembler.cpp - Decode instructions and descriptors -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decoding is strict: bytes are an instruction only if the assembler could
/// have written them. The field decoders therefore need not look for stray
/// bits; the result is checked, encoded again and compared.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUEncoding.h"
#include "MCTargetDesc/MyGPUInstChecker.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDecoder.h"
#include "llvm/MC/MCDecoderOps.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

#define DEBUG_TYPE "mygpu-disassembler"

using namespace llvm;
using namespace llvm::MCD;
using namespace llvm::MyGPU;

using DecodeStatus = MCDisassembler::DecodeStatus;

/// Adds the register of class \p ClassID whose encoding is \p Encoding in the
/// bits of \p Mask.
static DecodeStatus addRegister(MCInst &MI, unsigned ClassID, unsigned Encoding,
                                const MCDisassembler *Decoder,
                                unsigned Mask = RegisterIndexMask) {
  const MCRegisterInfo &MRI = *Decoder->getContext().getRegisterInfo();
  for (MCPhysReg Reg : MRI.getRegClass(ClassID)) {
    if ((MRI.getEncodingValue(Reg) & Mask) == Encoding) {
      MI.addOperand(MCOperand::createReg(Reg));
      return MCDisassembler::Success;
    }
  }
  return MCDisassembler::Fail;
}

static DecodeStatus addImmediate(MCInst &MI, int64_t Value) {
  MI.addOperand(MCOperand::createImm(Value));
  return MCDisassembler::Success;
}

template <unsigned ClassID>
static DecodeStatus decodeRegister(MCInst &MI, uint64_t Field, uint64_t,
                                   const MCDisassembler *Decoder) {
  return addRegister(MI, ClassID, Field, Decoder);
}

static constexpr auto DecodeBarrierRegisterClass =
    decodeRegister<BarrierRegClassID>;
static constexpr auto DecodePredRegisterClass = decodeRegister<PredRegClassID>;
static constexpr auto DecodeReg32RegisterClass =
    decodeRegister<Reg32RegClassID>;
static constexpr auto DecodeReg64RegisterClass =
    decodeRegister<Reg64RegClassID>;
static constexpr auto DecodeReg128RegisterClass =
    decodeRegister<Reg128RegClassID>;
static constexpr auto DecodeUReg32RegisterClass =
    decodeRegister<UReg32RegClassID>;
static constexpr auto DecodeUReg64RegisterClass =
    decodeRegister<UReg64RegClassID>;

/// An immediate or a bank offset is left as zero: it lies in another field.
template <unsigned ClassID>
static DecodeStatus decodeSource(MCInst &MI, uint64_t Field, uint64_t,
                                 const MCDisassembler *Decoder) {
  const SourceKind Kind = Bitfield::get<SourceField::Kind>(Field);
  if (Kind == SourceKind::Immediate || Kind == SourceKind::Bank)
    return addImmediate(MI,
                        Kind == SourceKind::Bank ? makeBankReference(0) : 0);
  unsigned Encoding = Bitfield::get<SourceField::Index>(Field);
  if (Kind == SourceKind::Uniform)
    Encoding |= UniformRegisterFlag;
  return addRegister(MI, ClassID, Encoding, Decoder,
                     RegisterIndexMask | UniformRegisterFlag);
}

template <unsigned ClassID>
static DecodeStatus decodeFloatSource(MCInst &MI, uint64_t Field,
                                      uint64_t Address,
                                      const MCDisassembler *Decoder) {
  if (!decodeSource<ClassID>(MI, Field, Address, Decoder))
    return MCDisassembler::Fail;
  return addImmediate(MI, Bitfield::get<SourceField::Modifiers>(Field));
}

template <unsigned BaseID, unsigned UniformID>
static DecodeStatus decodeAddress(MCInst &MI, uint64_t Field, uint64_t,
                                  const MCDisassembler *Decoder) {
  if (!addRegister(MI, BaseID, Bitfield::get<AddressField::Base>(Field),
                   Decoder) ||
      !addRegister(MI, UniformID, Bitfield::get<AddressField::Uniform>(Field),
                   Decoder))
    return MCDisassembler::Fail;
  return addImmediate(MI, SignExtend64<AddressOffsetBits>(
                              Bitfield::get<AddressField::Offset>(Field)));
}

static DecodeStatus decodeCodeOffset(MCInst &MI, uint64_t Field, uint64_t,
                                     const MCDisassembler *) {
  return addImmediate(MI, SignExtend64<32>(Field));
}

static DecodeStatus decodeGuard(MCInst &MI, uint64_t Field, uint64_t,
                                const MCDisassembler *Decoder) {
  if (!addRegister(MI, PredRegClassID,
                   Bitfield::get<GuardField::Predicate>(Field), Decoder))
    return MCDisassembler::Fail;
  return addImmediate(MI, Bitfield::get<GuardField::IsNegated>(Field));
}

#include "MyGPUGenDisassemblerTables.inc"

namespace {
class MyGPUDisassembler final : public MCDisassembler {
public:
  MyGPUDisassembler(const Target &T, const MCSubtargetInfo &STI, MCContext &Ctx)
      : MCDisassembler(STI, Ctx), MII(T.createMCInstrInfo()),
        Encoder(T.createMCCodeEmitter(*MII, Ctx)) {}

  DecodeStatus getInstruction(MCInst &MI, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t Address,
                              raw_ostream &Comments) const override;
  Expected<bool> onSymbolStart(SymbolInfoTy &Symbol, uint64_t &Size,
                               ArrayRef<uint8_t> Bytes,
                               uint64_t Address) const override;

private:
  bool encodesAs(const MCInst &MI, ArrayRef<uint8_t> Bytes) const;

  const MCSubtargetInfo &getSubtarget() const { return Named ? *Named : STI; }

  /// What the object has said of its processor, which goes before --mcpu.
  mutable std::unique_ptr<const MCSubtargetInfo> Named;
  std::unique_ptr<const MCInstrInfo> MII;
  std::unique_ptr<const MCCodeEmitter> Encoder;
};
} // namespace

bool MyGPUDisassembler::encodesAs(const MCInst &MI,
                                  ArrayRef<uint8_t> Bytes) const {
  if (checkInstruction(MI, *MII, *getContext().getRegisterInfo(),
                       getProcessor(getSubtarget())))
    return false;
  SmallString<InstructionBytes> Encoded;
  SmallVector<MCFixup, 0> Fixups;
  Encoder->encodeInstruction(MI, Encoded, Fixups, getSubtarget());
  return Encoded == toStringRef(Bytes);
}

DecodeStatus MyGPUDisassembler::getInstruction(MCInst &MI, uint64_t &Size,
                                               ArrayRef<uint8_t> Bytes,
                                               uint64_t Address,
                                               raw_ostream &) const {
  using namespace support::endian;
  Size = std::min<uint64_t>(Bytes.size(), InstructionBytes);
  if (Size != InstructionBytes)
    return Fail;
  const APInt Bits(8 * InstructionBytes,
                   {read64le(Bytes.data()), read64le(Bytes.data() + 8)});
  if (!decodeInstruction(DecoderTable128, MI, Bits, Address, this,
                         getSubtarget()))
    return Fail;

  const uint32_t Wide = read32le(&Bytes[WideFieldOffset]);
  for (auto [Op, Info] : zip_equal(MI, MII->get(MI.getOpcode()).operands()))
    if (isSource(Info) && Op.isImm())
      Op.setImm(isBankReference(Op.getImm()) ? makeBankReference(Wide)
                                             : SignExtend64<32>(Wide));
  return encodesAs(MI, Bytes.take_front(Size)) ? Success : Fail;
}

static Error dumpRecord(StringRef Block, StringRef Name,
                        ArrayRef<uint8_t> Bytes, const MCSubtargetInfo *Named) {
  Expected<MyGPUDescriptor> Descriptor = readDescriptor(Bytes);
  if (!Descriptor)
    return Descriptor.takeError();
  const Processor *CPU = Named ? &getProcessor(*Named)
                               : lookupProcessorById(Descriptor->ProcessorId);
  if (!CPU)
    return createStringError("the descriptor names an unknown processor");
  printProcessor(*CPU, outs());
  outs() << "\t." << Block << ' ' << Name << '\n';
  printDescriptor(*Descriptor, outs());
  outs() << "\t.end_" << Block << '\n';
  return Error::success();
}

static Error dumpArguments(ArrayRef<uint8_t> Bytes) {
  Expected<std::vector<MyGPUArgument>> Arguments = readArgumentNote(Bytes);
  if (!Arguments)
    return Arguments.takeError();
  printArguments(*Arguments, outs());
  return Error::success();
}

// llvm-objdump expects this hook to print for itself.
Expected<bool> MyGPUDisassembler::onSymbolStart(SymbolInfoTy &Symbol,
                                                uint64_t &Size,
                                                ArrayRef<uint8_t> Bytes,
                                                uint64_t) const {
  if (StringRef Name = Symbol.Name; Name.consume_front(ProcessorSymbolPrefix)) {
    if (const Processor *CPU = lookupProcessor(Name))
      Named = createSubtargetInfo(STI.getTargetTriple(), *CPU, "");
    return false;
  }
  StringRef Name = Symbol.Name;
  const StringRef Block = Name.consume_back(DescriptorSuffix) ? "kernel"
                          : Name.consume_back(FunctionSuffix) ? "function"
                                                              : "";
  if (Block.empty() && !Name.ends_with(ArgumentsSuffix))
    return false;
  Size = Bytes.size();
  if (Error E = Block.empty() ? dumpArguments(Bytes)
                              : dumpRecord(Block, Name, Bytes, Named.get()))
    return E;
  return true;
}

extern "C" void LLVMInitializeMyGPUDisassembler() {
  TargetRegistry::RegisterMCDisassembler(
      getTheMyGPUTarget(),
      [](const Target &T, const MCSubtargetInfo &STI, MCContext &Ctx)
          -> MCDisassembler * { return new MyGPUDisassembler(T, STI, Ctx); });
}
