//===-- MyGPURewrites.cpp - Sums and shifts as products -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPURewrites.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

static Rewrite single(unsigned Opcode, ArrayRef<MachineOperand> Sources) {
  return {{{Opcode, to_vector<3>(Sources)}}};
}

/// A dot product with a unit vector picks a byte.
static Rewrite pickByte(const MachineOperand &Word, unsigned Byte,
                        bool IsSigned) {
  return single(IsSigned ? DP4A_S8_U8 : DP4A_U8_U8,
                {Word, imm(1 << 8 * Byte), use(RZ)});
}

static std::optional<Rewrite> rewriteShift(const MachineInstr &MI,
                                           const MachineOperand &A,
                                           const MachineOperand *B) {
  const bool HasOneSource =
      is_contained({SHL, SHR_U32, SHR_S32}, MI.getOpcode());
  const MachineOperand &Count = MI.getOperand(HasOneSource ? 2 : 3);
  if ((!B && !HasOneSource) || !Count.isImm() || Count.getImm() < 1 ||
      Count.getImm() > 31)
    return std::nullopt;
  const unsigned Bits = Count.getImm();
  const MachineOperand Left = imm(int32_t(1U << Bits)),
                       Right = imm(int32_t(1U << (32 - Bits)));
  switch (MI.getOpcode()) {
  case LEA:
    return single(IMAD, {A, Left, *B});
  case SHL:
    return single(IMUL, {A, Left});
  case SHR_U32:
    return Bits == 24 ? pickByte(A, 3, false) : single(IMUL_HI_U32, {A, Right});
  case SHR_S32:
    if (Bits == 1)
      return std::nullopt;
    return Bits == 24 ? pickByte(A, 3, true) : single(IMUL_HI_S32, {A, Right});
  default:
    const MachineOperand &Factor = MI.getOpcode() == SHF_L ? Left : Right;
    return Rewrite{{{IMUL_HI_U32, {*B, Factor}}, {IMAD, {A, Factor}}}};
  }
}

static bool isZero(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg() == RZ;
}

static bool isImm(const MachineOperand &MO, int64_t Value) {
  return MO.isImm() && MO.getImm() == Value;
}

/// The pair of which \p Word is a copy of the half \p SubReg.
static Register findPair(const MachineOperand &Word, unsigned SubReg) {
  if (!Word.isReg() || !Word.getReg().isVirtual())
    return {};
  const MachineRegisterInfo &MRI = Word.getParent()->getMF()->getRegInfo();
  const MachineInstr &Def = *MRI.getVRegDef(Word.getReg());
  if (!Word.getSubReg())
    return Def.isCopy() ? findPair(Def.getOperand(1), SubReg) : Register();
  return Word.getSubReg() == SubReg &&
                 MRI.getRegClass(Word.getReg()) == &GPR64RegClass
             ? Word.getReg()
             : Register();
}

/// A pair plus a constant word.
static std::optional<Rewrite> rewriteWideSum(const MachineInstr &Low,
                                             Register One) {
  const Register Pair = findPair(Low.getOperand(2), sub0);
  const MachineOperand &Word = Low.getOperand(3);
  MachineInstr *High =
      Low.getMF()->getRegInfo().getOneNonDBGUser(Low.getOperand(1).getReg());
  if (!Pair || Word.isReg() || !High || High->getOpcode() != IADD_CI ||
      High->getParent() != Low.getParent() || High->getNumImplicitOperands() ||
      findPair(High->getOperand(1), sub1) != Pair)
    return std::nullopt;
  const bool IsNegative = Word.isImm() && int32_t(Word.getImm()) < 0 &&
                          isImm(High->getOperand(2), -1);
  if (!IsNegative && !isZero(High->getOperand(2)))
    return std::nullopt;
  Rewrite R = single(IsNegative ? IMAD_WIDE_S32 : IMAD_WIDE_U32,
                     {use(One), Word, use(Pair)});
  R.High = High;
  return R;
}

std::optional<Rewrite> MyGPU::findRewrite(const MachineInstr &MI,
                                          Register One) {
  const MachineOperand *A = MyGPUInstrInfo::getBankedSource(MI, 0),
                       *B = MyGPUInstrInfo::getBankedSource(MI, 1);
  switch (MI.getOpcode()) {
  // An `or` is no sum even if it says `disjoint`: LLVM's machine-cse keeps that
  // flag when it merges the instruction with one that has none.
  case IADD:
    if (A && B)
      return single(IMAD, {*A, imm(1), *B});
    if (A || B)
      return single(IMAD, {A ? *A : *B, use(One), MI.getOperand(A ? 2 : 1)});
    break;
  case IADD_CO:
    return rewriteWideSum(MI, One);
  case ISUB:
    if (B && (A || isZero(MI.getOperand(1))))
      return single(IMAD, {*B, imm(-1), MI.getOperand(1)});
    break;
  case AND:
    if (A && isImm(MI.getOperand(2), 0xff))
      return pickByte(*A, 0, false);
    break;
  case PRMT:
    for (int Byte : seq(A && isZero(MI.getOperand(2)) ? 4 : 0)) {
      if (isImm(MI.getOperand(3), 0x4440 + Byte))
        return pickByte(*A, Byte, false);
      if (isImm(MI.getOperand(3), 0x8880 + 0x1111 * Byte))
        return pickByte(*A, Byte, true);
    }
    break;
  case LEA:
  case SHL:
  case SHR_U32:
  case SHR_S32:
  case SHF_L:
  case SHF_R:
    if (A)
      return rewriteShift(MI, *A, B);
    break;
  default:
    break;
  }
  return std::nullopt;
}

void MyGPU::applyRewrite(MachineInstr &MI, Rewrite R) {
  MachineBasicBlock &MBB = *MI.getParent();
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const MyGPUInstrInfo &TII =
      *MI.getMF()->getSubtarget<MyGPUSubtarget>().getInstrInfo();
  Register Last;
  for (Rewrite::Step &S : R.Steps) {
    if (Last)
      S.Sources.push_back(use(Last));
    Last = &S == &R.Steps.back() && !R.High
               ? MI.getOperand(0).getReg()
               : MRI.createVirtualRegister(R.High ? &GPR64RegClass
                                                  : &GPR32RegClass);
    TII.build(MBB, MI, MI.getDebugLoc(), S.Opcode, Last, S.Sources)
        ->clearKillInfo();
  }
  if (R.High) {
    MRI.clearKillFlags(R.Steps.front().Sources.back().getReg());
    MRI.markUsesInDebugValueAsUndef(MI.getOperand(1).getReg());
    for (auto [Old, Word] : {std::pair(&MI, sub0), std::pair(R.High, sub1)})
      BuildMI(MBB, MI, MI.getDebugLoc(), TII.get(TargetOpcode::COPY),
              Old->getOperand(0).getReg())
          .addReg(Last, {}, Word);
    R.High->eraseFromParent();
  }
  MI.eraseFromParent();
}
