//===-- MyGPULowerInlineAsm.cpp - Register constraints --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Clang checks constraints against the target that it believes in, NVPTX, so
/// the letters are PTX's. All of them mean a per-thread register that is as
/// wide as the value, or a predicate for an i1.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSubtarget.h"

using namespace llvm;

static bool isRegisterLetter(StringRef Constraint) {
  return Constraint.size() == 1 && StringRef("bchrlfdq").contains(Constraint);
}

TargetLowering::ConstraintType
MyGPUTargetLowering::getConstraintType(StringRef Constraint) const {
  if (isRegisterLetter(Constraint))
    return C_RegisterClass;
  // Of "rm", LLVM would choose memory, which no instruction takes as a value.
  ConstraintType Type = TargetLowering::getConstraintType(Constraint);
  return Constraint.size() == 1 && (Type == C_Memory || Type == C_Address)
             ? C_Unknown
             : Type;
}

static const TargetRegisterClass *getClassFor(MVT VT) {
  if (VT == MVT::i1)
    return &MyGPU::PredRegClass;
  // A clobber has no type.
  uint64_t Bits = VT == MVT::Other ? 32 : VT.getFixedSizeInBits();
  if (Bits <= 32)
    return &MyGPU::GPR32RegClass;
  if (Bits == 64)
    return &MyGPU::GPR64RegClass;
  return Bits == 128 ? &MyGPU::GPR128RegClass : nullptr;
}

std::pair<unsigned, const TargetRegisterClass *>
MyGPUTargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI,
                                                  StringRef Constraint,
                                                  MVT VT) const {
  const TargetRegisterClass *RC = getClassFor(VT);
  if (isRegisterLetter(Constraint))
    return {0, RC};

  // "{r4}" names a tuple by its first register, as assembly does.
  auto Named =
      TargetLowering::getRegForInlineAsmConstraint(TRI, Constraint, VT);
  if (!MyGPU::GPR32RegClass.contains(Named.first))
    return Named;
  MCRegister Reg = Named.first;
  if (RC && !RC->contains(Reg))
    Reg = TRI->getMatchingSuperReg(Reg, MyGPU::sub0, RC);
  if (!RC || !Reg)
    return {0, nullptr};
  return {Reg, RC};
}
