//===-- MyGPUBaseInfo.h - How an instruction's operands are held ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the MC layer, code generation and the simulator must agree on.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUBASEINFO_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUBASEINFO_H

#include "MCTargetDesc/MyGPUControlCode.h"
#include "MCTargetDesc/MyGPUMCTargetDesc.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"

#include "MyGPUGenABI.inc"

namespace llvm::MyGPU {

/// The widest load or store.
inline constexpr unsigned MaxAccessBytes = 16;
inline constexpr unsigned StackAlignment = MaxAccessBytes;

inline constexpr unsigned BankBytes = FirstArgumentOffset + MaxArgumentBytes;
inline constexpr unsigned AddressOffsetBits = 24;

/// False if no byte can be reached through both address spaces.
inline bool addressSpacesOverlap(unsigned A, unsigned B) {
  auto Memory = [](unsigned Space) -> unsigned {
    return Space == ConstantSpace ? GlobalSpace : Space;
  };
  return A == GenericSpace || B == GenericSpace || Memory(A) == Memory(B);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

/// TSFlags, as MyGPUInstrFormats.td lays them out.
enum : uint64_t {
  InstrClassMask = 0x1f,
  WaitsForLanesFlag = 1 << 5,
  VariesByLaneFlag = 1 << 6,
  RequirementShift = 7,
  RequirementMask = 7,
};

inline InstrClass getInstrClass(const MCInstrDesc &Desc) {
  return static_cast<InstrClass>(Desc.TSFlags & InstrClassMask);
}

inline bool hasInstruction(const Processor &CPU, const MCInstrDesc &Desc) {
  return CPU.supports(getInstrClass(Desc)) &&
         CPU.meets(static_cast<Requirement>(Desc.TSFlags >> RequirementShift &
                                            RequirementMask));
}

inline bool writesPredicate(const MCInstrDesc &Desc) {
  return getNamedOperandIdx(Desc.getOpcode(), OpName::pd) >= 0;
}
inline bool waitsForLanes(const MCInstrDesc &Desc) {
  return Desc.TSFlags & WaitsForLanesFlag;
}
inline bool variesByLane(const MCInstrDesc &Desc) {
  return Desc.TSFlags & VariesByLaneFlag;
}

/// Every instruction but a pseudo ends in a predicate, whether that is
/// negated, and a control code.
inline unsigned getGuardIndex(const MCInstrDesc &Desc) {
  return Desc.getNumOperands() - 3;
}
inline unsigned getControlIndex(const MCInstrDesc &Desc) {
  return Desc.getNumOperands() - 1;
}

/// True unless the guard of \p Inst is a plain pt.
inline bool isGuarded(const MCInst &Inst, const MCInstrDesc &Desc) {
  unsigned Index = getGuardIndex(Desc);
  return Inst.getOperand(Index).getReg() != PT ||
         Inst.getOperand(Index + 1).getImm();
}

/// The source slots, in the order of a control code's reuse bits.
inline constexpr OpName SourceSlots[] = {OpName::a, OpName::b, OpName::c};

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

enum OperandType : uint8_t {
  /// A register, 32 bits of immediate, an expression or a bank reference.
  OPERAND_SOURCE_B32 = MCOI::OPERAND_FIRST_TARGET,
  /// The immediate is sign-extended.
  OPERAND_SOURCE_B64,
  /// These three are followed by an operand of SourceModifier bits.
  OPERAND_SOURCE_F16,
  OPERAND_SOURCE_F32,
  /// The immediate is the high word, and the low word is zero.
  OPERAND_SOURCE_F64,

  OPERAND_TRUTH_TABLE,
  OPERAND_SHIFT_AMOUNT,
  OPERAND_SPECIAL_REGISTER,
};

/// A source's modifiers have its type too, but no register class.
inline bool isSource(const MCOperandInfo &Info) {
  return Info.RegClass >= 0 && Info.OperandType >= OPERAND_SOURCE_B32 &&
         Info.OperandType <= OPERAND_SOURCE_F64;
}

inline bool hasModifiers(const MCOperandInfo &Info) {
  return isSource(Info) && Info.OperandType >= OPERAND_SOURCE_F16;
}

/// The absolute value is taken first.
enum SourceModifier : unsigned { Negate = 1, Absolute = 2 };

/// An immediate has 32 bits. In an MCInst, this bit above them marks a byte
/// offset into the constant bank.
inline constexpr int64_t BankReferenceTag = int64_t(1) << 40;

constexpr int64_t makeBankReference(uint32_t Offset) {
  return BankReferenceTag | Offset;
}
constexpr bool isBankReference(int64_t Imm) {
  return Imm >> 32 == BankReferenceTag >> 32;
}
constexpr uint32_t getBankOffset(int64_t Imm) {
  return static_cast<uint32_t>(Imm);
}

/// For an MCSpecifierExpr: lo(address) and hi(address).
enum Specifier : uint16_t { S_None, S_Lo, S_Hi };

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// HWEncoding, as MyGPURegisterInfo.td lays it out.
enum : unsigned { RegisterIndexMask = 0xff, UniformRegisterFlag = 1 << 8 };

/// The number in the name of \p Reg, or of its first register.
inline unsigned getRegisterIndex(const MCRegisterInfo &MRI, MCRegister Reg) {
  return MRI.getEncodingValue(Reg) & RegisterIndexMask;
}

inline bool isUniformRegister(const MCRegisterInfo &MRI, MCRegister Reg) {
  return MRI.getEncodingValue(Reg) & UniformRegisterFlag;
}

/// Empty if no special register has this number.
inline StringRef getSpecialRegisterName(int64_t Number) {
  for (auto [Register, Name] : SpecialRegisterNames)
    if (Register == Number)
      return Name;
  return "";
}

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUBASEINFO_H
