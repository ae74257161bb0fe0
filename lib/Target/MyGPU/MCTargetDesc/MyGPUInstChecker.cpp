//===-- MyGPUInstChecker.cpp - What makes an instruction valid ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUInstChecker.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
class InstChecker {
public:
  InstChecker(const MCInst &Inst, const MCInstrDesc &Desc,
              const MCRegisterInfo &MRI, const Processor &CPU)
      : Inst(Inst), Desc(Desc), MRI(MRI), CPU(CPU) {}

  std::optional<InstProblem> run();

private:
  // Each of these returns true if it found a problem.
  bool checkOperand(unsigned Index);
  bool checkRegister(unsigned Index);
  bool checkSourceValue(unsigned Index);
  bool checkRange(unsigned Index, StringRef What, int64_t Min, int64_t Max);
  bool checkSourcesFit();
  bool checkAddressAndTarget();
  bool checkGuard();
  bool checkControlCode();

  bool fail(std::optional<unsigned> Index, const Twine &Message) {
    Problem = {Index, Message.str()};
    return true;
  }

  const MCRegisterClass &getClass(unsigned Index) const {
    return MRI.getRegClass(Desc.operands()[Index].RegClass);
  }
  unsigned getBytes(unsigned Index) const {
    return getClass(Index).getSizeInBits() / 8;
  }
  bool isUniformInstruction() const {
    return getInstrClass(Desc) == UniformClass;
  }

  const MCInst &Inst;
  const MCInstrDesc &Desc;
  const MCRegisterInfo &MRI;
  const Processor &CPU;
  std::optional<InstProblem> Problem;
};
} // namespace

bool InstChecker::checkRegister(unsigned Index) {
  MCRegister Reg = Inst.getOperand(Index).getReg();
  if (!getClass(Index).contains(Reg))
    return fail(Index, "the register is of the wrong class");

  // An address has no other way to say that it adds no uniform register.
  if (MRI.isConstant(Reg) && !isSource(Desc.operands()[Index]))
    return false;
  bool IsUniform = isUniformRegister(MRI, Reg);
  unsigned Count = IsUniform ? CPU.UniformRegisters : CPU.RegistersPerThread;
  if (Count == 0)
    return fail(Index, CPU.Name + " has no uniform registers");
  unsigned Last = getRegisterIndex(MRI, Reg) + getBytes(Index) / 4 - 1;
  if (!MRI.isConstant(Reg) && Last >= Count)
    return fail(Index,
                formatv("{0} has no {1}{2}: its registers end at {1}{3}",
                        CPU.Name, IsUniform ? "ur" : "r", Last, Count - 1));
  return false;
}

bool InstChecker::checkRange(unsigned Index, StringRef What, int64_t Min,
                             int64_t Max) {
  int64_t Value = Inst.getOperand(Index).getImm();
  return (Value < Min || Value > Max) &&
         fail(Index, formatv("{0} must be from {1} to {2}, not {3}", What, Min,
                             Max, Value));
}

bool InstChecker::checkSourceValue(unsigned Index) {
  const MCOperand &Op = Inst.getOperand(Index);
  const MCOperandInfo &Info = Desc.operands()[Index];
  if (Op.isImm() && isBankReference(Op.getImm())) {
    uint32_t Offset = getBankOffset(Op.getImm());
    if (Offset >= BankBytes)
      return fail(Index, formatv("the constant bank ends at {0:x}", BankBytes));
    return Offset % getBytes(Index) &&
           fail(Index, "this bank offset must be a multiple of " +
                           Twine(getBytes(Index)));
  }

  if (hasModifiers(Info) && Inst.getOperand(Index + 1).getImm())
    return fail(Index, "an immediate takes no modifiers");
  if (Op.isExpr())
    return Info.OperandType != OPERAND_SOURCE_B32 &&
           fail(Index, "only a 32-bit integer source may name a symbol");
  return checkRange(Index, "this immediate", INT32_MIN,
                    Info.OperandType == OPERAND_SOURCE_B64
                        ? int64_t(INT32_MAX)
                        : int64_t(UINT32_MAX));
}

bool InstChecker::checkOperand(unsigned Index) {
  const MCOperand &Op = Inst.getOperand(Index);
  const MCOperandInfo &Info = Desc.operands()[Index];
  if (Op.isReg() && Info.RegClass >= 0)
    return checkRegister(Index);
  if (!Op.isReg() && isSource(Info))
    return checkSourceValue(Index);
  if (Op.isExpr() && Info.OperandType == MCOI::OPERAND_PCREL)
    return false;
  if (!Op.isImm() || Info.RegClass >= 0)
    return fail(Index, "the operand is of the wrong kind");

  switch (Info.OperandType) {
  case OPERAND_TRUTH_TABLE:
    return checkRange(Index, "a truth table", 0, UINT8_MAX);
  case OPERAND_SHIFT_AMOUNT:
    return checkRange(Index, "a shift amount", 0, 31);
  case OPERAND_SPECIAL_REGISTER:
    return getSpecialRegisterName(Op.getImm()).empty() &&
           fail(Index, "there is no such special register");
  default:
    return false;
  }
}

bool InstChecker::checkSourcesFit() {
  bool Replaced = false;
  for (auto [Index, Info] : enumerate(Desc.operands())) {
    const MCOperand &Op = Inst.getOperand(Index);
    if (!isSource(Info) || (Op.isReg() && isUniformRegister(MRI, Op.getReg()) ==
                                              isUniformInstruction()))
      continue;
    if (std::exchange(Replaced, true))
      return fail(
          Index, isUniformInstruction()
                     ? "only one source may be an immediate or a bank reference"
                     : "only one source may be an immediate, a bank reference "
                       "or a uniform register");
  }
  return false;
}

bool InstChecker::checkAddressAndTarget() {
  if (int Address = getNamedOperandIdx(Inst.getOpcode(), OpName::addr);
      Address >= 0)
    return checkRange(Address + 2, "an address offset",
                      minIntN(AddressOffsetBits), maxIntN(AddressOffsetBits));
  int Target = getNamedOperandIdx(Inst.getOpcode(), OpName::target);
  return Target >= 0 && Inst.getOperand(Target).isImm() &&
         Inst.getOperand(Target).getImm() % InstructionBytes &&
         fail(Target, "the target is not the start of an instruction");
}

bool InstChecker::checkGuard() {
  return isUniformInstruction() && isGuarded(Inst, Desc) &&
         fail(getGuardIndex(Desc), "a uniform instruction takes no guard");
}

bool InstChecker::checkControlCode() {
  const unsigned Index = getControlIndex(Desc);
  if (CPU.HasInterlocks)
    return Inst.getOperand(Index).getImm() &&
           fail(Index, CPU.Name + " has interlocks, and takes no control code "
                                  "or reuse bit");
  const ControlCode Code = ControlCode::decode(Inst.getOperand(Index).getImm());
  if (!Code.isValid())
    return fail(Index, "the control code is missing or malformed");
  for (auto [Bit, Name] : enumerate(SourceSlots)) {
    if (!(Code.ReuseMask >> Bit & 1))
      continue;
    int Slot = getNamedOperandIdx(Inst.getOpcode(), Name);
    if (Slot < 0 || !Inst.getOperand(Slot).isReg() ||
        isUniformRegister(MRI, Inst.getOperand(Slot).getReg()))
      return fail(Index, formatv("slot {0} has no per-thread register to reuse",
                                 static_cast<char>('a' + Bit)));
  }
  return false;
}

std::optional<InstProblem> InstChecker::run() {
  if (Desc.isPseudo() || Inst.getNumOperands() != Desc.getNumOperands())
    return InstProblem{std::nullopt, "the instruction has no encoding"};
  if (!hasInstruction(CPU, Desc))
    return InstProblem{std::nullopt,
                       (CPU.Name + " does not have this instruction").str()};
  for (unsigned Index = 0; Index != Desc.getNumOperands(); ++Index)
    if (checkOperand(Index))
      return Problem;
  if (checkSourcesFit() || checkAddressAndTarget() || checkGuard() ||
      checkControlCode())
    return Problem;
  return std::nullopt;
}

std::optional<InstProblem> MyGPU::checkInstruction(const MCInst &Inst,
                                                   const MCInstrInfo &MII,
                                                   const MCRegisterInfo &MRI,
                                                   const Processor &CPU) {
  return InstChecker(Inst, MII.get(Inst.getOpcode()), MRI, CPU).run();
}
