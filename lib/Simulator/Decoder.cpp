//===-- Decoder.cpp - From bytes to an Instruction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "Block.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Check.h"
#include "mygpu/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

/// Builds the Instruction for one MCInst.
class Translator {
public:
  Translator(const Processor &Machine, const MCRegisterInfo &MRI,
             const MCInstrDesc &Desc, const MCInst &Inst)
      : Machine(Machine), MRI(MRI), Desc(Desc), Inst(Inst) {}

  sim::Instruction translate();

private:
  void addTiming();
  void addResults();
  void addSources();
  void addGuard();
  Operand translateRegister(MCRegister Reg, RegisterSpan &Span);
  Operand translateImmediate(int64_t Imm, unsigned Type);

  bool isIn(unsigned ClassID, MCRegister Reg) const {
    return MRI.getRegClass(ClassID).contains(Reg);
  }

  const Processor &Machine;
  const MCRegisterInfo &MRI;
  const MCInstrDesc &Desc;
  const MCInst &Inst;
  sim::Instruction I;
};

} // namespace

sim::Instruction Translator::translate() {
  I.Opcode = Inst.getOpcode();
  I.Semantics = getSemantics(I.Opcode);
  I.Control = ControlCode::decode(
      Inst.getOperand(MyGPU::getControlIndex(Desc)).getImm());
  // With interlocks the code is zero, and the warp may go on in the next cycle.
  if (Machine.HasInterlocks)
    I.Control.Stall = 1;
  addTiming();
  addResults();
  addSources();
  addGuard();
  I.Touches |= I.Reads;
  I.Touches |= I.Writes;
  I.Touches |= I.GuardSpan;
  return I;
}

void Translator::addTiming() {
  const MyGPU::Timing &Row = Machine.timing(MyGPU::getInstrClass(Desc));
  I.Unit = Row.Unit;
  I.IsScoreboarded = Row.Scoreboarded;
  I.Interval = Row.Interval;
  I.Latency = I.LatencyElsewhere = Row.Latency;
  bool IsALUOrFMA = I.Unit == MyGPU::ALUPipe || I.Unit == MyGPU::FMAPipe;
  I.UsesBanks = IsALUOrFMA || I.Unit == MyGPU::FP64Pipe;
  if (IsALUOrFMA)
    I.LatencyElsewhere += Machine.CrossPipeDelay;
  else if (I.Unit == MyGPU::UniformPipe)
    I.LatencyElsewhere = Machine.UniformCrossPipeLatency;
}

/// Leaves \p Span empty for rz, urz and pt.
Operand Translator::translateRegister(MCRegister Reg, RegisterSpan &Span) {
  if (MRI.isConstant(Reg))
    return {};

  unsigned Index = MyGPU::getRegisterIndex(MRI, Reg);
  if (isIn(MyGPU::PredRegClassID, Reg)) {
    Span = {{RegisterId::Predicate, Index}, 1};
    return {Operand::Predicate, Index};
  }
  if (isIn(MyGPU::BarrierRegClassID, Reg)) {
    Span = {{RegisterId::Barrier, Index}, 1};
    return {Operand::PerThread, Index};
  }

  unsigned Size = range_size(MRI.regunits(Reg));
  if (MyGPU::isUniformRegister(MRI, Reg)) {
    Span = {{RegisterId::Uniform, Index}, Size};
    I.UniformRegistersNeeded =
        std::max<unsigned>(I.UniformRegistersNeeded, Index + Size);
    return {Operand::Uniform, Index};
  }
  Span = {{RegisterId::General, Index}, Size};
  I.RegistersNeeded = std::max<unsigned>(I.RegistersNeeded, Index + Size);
  return {Operand::PerThread, Warp::FirstGeneralRow + Index};
}

Operand Translator::translateImmediate(int64_t Imm, unsigned Type) {
  Operand Result;
  if (MyGPU::isBankReference(Imm)) {
    bool IsWide =
        Type == MyGPU::OPERAND_SOURCE_B64 || Type == MyGPU::OPERAND_SOURCE_F64;
    Result = {Operand::Constant, MyGPU::getBankOffset(Imm)};
    I.BankBytesNeeded = SaturatingAdd(Result.Index, IsWide ? 8U : 4U);
  } else if (Type == MyGPU::OPERAND_SOURCE_F64) {
    Result.Value = Make_64(Imm, 0);
  } else {
    Result.Value = SignExtend64<32>(Imm);
  }
  return Result;
}

static void addModifiers(Operand &Source, unsigned Modifiers, unsigned Type) {
  uint32_t Signs = Type == MyGPU::OPERAND_SOURCE_F16 ? 0x80008000 : 0x80000000;
  Source.Clear = Modifiers & MyGPU::Absolute ? Signs : 0;
  Source.Flip = Modifiers & MyGPU::Negate ? Signs : 0;
}

void Translator::addResults() {
  MYGPU_CHECK(Desc.getNumDefs() <= sim::Instruction::MaxResults,
              "too many results");
  for (unsigned Index = 0; Index != Desc.getNumDefs(); ++Index) {
    I.Results[Index] = translateRegister(Inst.getOperand(Index).getReg(),
                                         I.ResultSpans[Index]);
    I.Writes |= I.ResultSpans[Index];
    I.WritesUniform |= I.Results[Index].Kind == Operand::Uniform;
  }
}

void Translator::addSources() {
  bool HasAddress =
      MyGPU::getNamedOperandIdx(I.Opcode, MyGPU::OpName::addr) >= 0;
  unsigned NumSources = 0;
  for (unsigned Index = Desc.getNumDefs(); Index != MyGPU::getGuardIndex(Desc);
       ++Index) {
    MYGPU_CHECK(NumSources != sim::Instruction::MaxSources, "too many sources");
    const MCOperand &Op = Inst.getOperand(Index);
    const MCOperandInfo &Info = Desc.operands()[Index];
    Operand &Source = I.Sources[NumSources++];
    RegisterSpan Span;
    Source = Op.isReg() ? translateRegister(Op.getReg(), Span)
                        : translateImmediate(Op.getImm(), Info.OperandType);

    I.Reads |= Span;
    if (HasAddress && NumSources <= I.AddressSpans.size())
      I.AddressSpans[NumSources - 1] = Span;
    if (I.IsScoreboarded && Source.Kind != Operand::Uniform)
      I.LateReads |= Span;
    if (Span && Span.first().number() < RegisterId::Uniform)
      for (auto [Slot, Name] : enumerate(MyGPU::SourceSlots))
        if (MyGPU::getNamedOperandIdx(I.Opcode, Name) == int(Index))
          I.SlotSpans[Slot] = Span;

    if (MyGPU::hasModifiers(Info))
      addModifiers(Source, Inst.getOperand(++Index).getImm(), Info.OperandType);
  }
  if (HasAddress)
    I.Role = NumSources > sim::Instruction::NumAddressParts
                 ? sim::Instruction::Writer
                 : sim::Instruction::Reader;
  I.IsAtomic = I.Role == sim::Instruction::Writer && Desc.getNumDefs();
  I.IsCompareAndSwap = I.IsAtomic && NumSources == sim::Instruction::MaxSources;
}

void Translator::addGuard() {
  unsigned Index = MyGPU::getGuardIndex(Desc);
  I.Guard = translateRegister(Inst.getOperand(Index).getReg(), I.GuardSpan);
  I.Guard.Flip = Inst.getOperand(Index + 1).getImm() ? ~0U : 0;
}

Decoder::Decoder(const Processor &Machine) : Machine(Machine) {
  mygpu::registerMCLayer();
  const Target &TheTarget = getTheMyGPUTarget();
  Triple TheTriple(mygpu::TargetTriple);
  MRI.reset(TheTarget.createMCRegInfo(TheTriple));
  MAI.reset(TheTarget.createMCAsmInfo(*MRI, TheTriple, MCTargetOptions()));
  MII.reset(TheTarget.createMCInstrInfo());
  STI.reset(TheTarget.createMCSubtargetInfo(TheTriple, Machine.Name, ""));
  Context =
      std::make_unique<MCContext>(TheTriple, MAI.get(), MRI.get(), STI.get());
  Disassembler.reset(TheTarget.createMCDisassembler(*STI, *Context));
  Printer.reset(TheTarget.createMCInstPrinter(TheTriple, 0, *MAI, *MII, *MRI));
  Printer->setPrintBranchImmAsAddress(true);
}

Decoder::~Decoder() = default;

std::optional<MCInst> Decoder::disassemble(ArrayRef<uint8_t> Bytes) const {
  MCInst Inst;
  uint64_t Size = 0;
  if (Disassembler->getInstruction(Inst, Size, Bytes, 0, nulls()) !=
      MCDisassembler::Success)
    return std::nullopt;
  return Inst;
}

std::optional<sim::Instruction> Decoder::decode(ArrayRef<uint8_t> Bytes) const {
  std::optional<MCInst> Inst = disassemble(Bytes);
  if (!Inst)
    return std::nullopt;
  return Translator(Machine, *MRI, MII->get(Inst->getOpcode()), *Inst)
      .translate();
}

std::string Decoder::print(ArrayRef<uint8_t> Bytes, uint64_t Offset) const {
  std::lock_guard<std::mutex> Held(Printing);
  std::optional<MCInst> Inst = disassemble(Bytes);
  if (!Inst)
    return "<" + toHex(Bytes, /*LowerCase=*/true) + ">";

  std::string Text;
  raw_string_ostream OS(Text);
  Printer->printInst(&*Inst, Offset, "", *STI, OS);
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return join(Words, " ");
}
