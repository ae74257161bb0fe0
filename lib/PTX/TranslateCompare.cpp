//===-- TranslateCompare.cpp - Comparisons and selections -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

static CmpInst::Predicate parseFloatRelation(StringRef Word) {
  return StringSwitch<CmpInst::Predicate>(Word)
      .Case("eq", CmpInst::FCMP_OEQ)
      .Case("ne", CmpInst::FCMP_ONE)
      .Case("lt", CmpInst::FCMP_OLT)
      .Case("le", CmpInst::FCMP_OLE)
      .Case("gt", CmpInst::FCMP_OGT)
      .Case("ge", CmpInst::FCMP_OGE)
      .Case("equ", CmpInst::FCMP_UEQ)
      .Case("neu", CmpInst::FCMP_UNE)
      .Case("ltu", CmpInst::FCMP_ULT)
      .Case("leu", CmpInst::FCMP_ULE)
      .Case("gtu", CmpInst::FCMP_UGT)
      .Case("geu", CmpInst::FCMP_UGE)
      .Case("num", CmpInst::FCMP_ORD)
      .Case("nan", CmpInst::FCMP_UNO)
      .Default(CmpInst::BAD_FCMP_PREDICATE);
}

static CmpInst::Predicate parseUnsignedRelation(StringRef Word) {
  return StringSwitch<CmpInst::Predicate>(Word)
      .Case("eq", CmpInst::ICMP_EQ)
      .Case("ne", CmpInst::ICMP_NE)
      .Cases({"lt", "lo"}, CmpInst::ICMP_ULT)
      .Cases({"le", "ls"}, CmpInst::ICMP_ULE)
      .Cases({"gt", "hi"}, CmpInst::ICMP_UGT)
      .Cases({"ge", "hs"}, CmpInst::ICMP_UGE)
      .Default(CmpInst::BAD_ICMP_PREDICATE);
}

static CmpInst::Predicate findRelation(const Operation &Op,
                                       CmpInst::Predicate (&Parse)(StringRef)) {
  for (CmpInst::Predicate Relation : map_range(Op.Code.Modifiers, &Parse))
    if (CmpInst::isFPPredicate(Relation) || CmpInst::isIntPredicate(Relation))
      return Relation;
  llvm_unreachable("every comparison has a relation");
}

Value *ptx::compareIntegers(Operation &Op, Value *X, Value *Y, bool IsSigned) {
  CmpInst::Predicate Relation = findRelation(Op, parseUnsignedRelation);
  return Op.B.CreateICmp(
      IsSigned ? ICmpInst::getSignedPredicate(Relation) : Relation, X, Y);
}

static Value *compare(Operation &Op) {
  DataType Type = Op.Code.Types.back();
  if (!Type.isFloat())
    return compareIntegers(Op, Op[0], Op[1], Type.isSigned());
  Value *X = flush(Op, Op[0]), *Y = flush(Op, Op[1]);
  return Op.B.CreateFCmp(findRelation(Op, parseFloatRelation), X, Y);
}

/// Combines \p Outcome with the last operand, if the opcode says how.
static Value *combine(Operation &Op, Value *Outcome) {
  StringRef Logic = Op.pick({"and", "or", "xor"});
  if (Logic.empty() != (Op.Sources.size() == 2))
    Op.fail("needs " + Twine(Logic.empty() ? 3 : 4) + " operands");
  else if (!Logic.empty())
    return createLogic(Op.B, Logic, Outcome,
                       Outcome->getType()->isVectorTy()
                           ? Op.B.CreateVectorSplat(2, Op[2])
                           : Op[2]);
  return Outcome;
}

Value *ptx::setPredicate(Operation &Op) {
  Value *Outcome = compare(Op), *Result = combine(Op, Outcome);
  if (Op.Code.Types[0].IsPacked) {
    Op.SecondResult = Op.B.CreateExtractElement(Result, 1);
    return Op.B.CreateExtractElement(Result, uint64_t(0));
  }
  if (Op.Syntax.Operands[0].Kind == Operand::Pair)
    Op.SecondResult = combine(Op, Op.B.CreateNot(Outcome));
  return Result;
}

Value *ptx::setValue(Operation &Op) {
  Value *Outcome = combine(Op, compare(Op));
  Type *Ty = Op.getType();
  if (Ty->isFPOrFPVectorTy())
    return Op.B.CreateSelect(Outcome, ConstantFP::get(Ty, 1.0),
                             ConstantFP::getZero(Ty));
  if (Op.Code.Types[1].IsPacked)
    Ty = FixedVectorType::get(Op.B.getInt16Ty(), 2);
  return Op.B.CreateSExt(Outcome, Ty);
}

Value *ptx::selectByPredicate(Operation &Op) {
  return Op.B.CreateSelect(Op[2], Op[0], Op[1]);
}

Value *ptx::selectBySign(Operation &Op) {
  Value *X = flush(Op, Op[2]), *Zero = Constant::getNullValue(X->getType());
  return Op.B.CreateSelect(
      Op.B.CreateCmp(Op.isSigned(1) ? CmpInst::ICMP_SGE : CmpInst::FCMP_OGE, X,
                     Zero),
      Op[0], Op[1]);
}
