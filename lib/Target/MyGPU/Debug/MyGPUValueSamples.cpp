//===-- MyGPUValueSamples.cpp - Notice that a value has changed -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUValueSamples.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace llvm::MyGPU;

static bool isScalar(const Value *V) {
  return V->getType()->isIntegerTy() &&
         V->getType()->getIntegerBitWidth() <= 64;
}

/// Anything else is taken to need all the bits of its operands.
static bool isArithmetic(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isa<MinMaxIntrinsic>(Call) ||
           is_contained({Intrinsic::abs, Intrinsic::fshl, Intrinsic::fshr},
                        Call->getIntrinsicID());
  return isa<BinaryOperator, ICmpInst, SelectInst, TruncInst, ZExtInst,
             SExtInst, FreezeInst>(I) &&
         all_of(I.operands(), isScalar);
}

ValueSamples::Node *ValueSamples::getNode(Value *V, unsigned Depth) {
  // Chosen: beyond an expression that anyone writes, and within the stack.
  constexpr unsigned MaxDepth = 256;
  if (Node *Known = NodeOf.lookup(V))
    return Known;
  Node New = {V->getType()->getIntegerBitWidth()};
  auto *I = dyn_cast<Instruction>(V);
  if (I && isArithmetic(*I) && Depth != MaxDepth) {
    auto *Call = dyn_cast<IntrinsicInst>(I);
    New.Opcode = I->getOpcode();
    New.Kind = Call               ? Call->getIntrinsicID()
               : isa<ICmpInst>(I) ? cast<ICmpInst>(I)->getPredicate()
                                  : 0U;
    if (auto *Wraps = dyn_cast<OverflowingBinaryOperator>(I))
      New.HasNSW = Wraps->hasNoSignedWrap();
    for (Value *Operand : Call ? Call->args() : I->operands())
      New.Operands.push_back(getNode(Operand, Depth + 1));
  } else {
    const KnownBits Known = computeKnownBits(V, F.getDataLayout());
    New.Input = V;
    New.Zeros = Known.Zero.getZExtValue();
    New.Ones = Known.One.getZExtValue();
  }
  return NodeOf[V] = &Nodes.emplace_back(std::move(New));
}

std::optional<ValueSamples::Assignment>
ValueSamples::read(const DbgVariableRecord &Record) {
  if (!all_of(Record.location_ops(), isScalar))
    return std::nullopt;
  Assignment Made = {
      &Record,
      DIExpression::convertToVariadicExpression(Record.getExpression()),
      {}};
  for (Value *Operand : Record.location_ops())
    Made.Operands.push_back(getNode(Operand));
  return Made;
}

static bool hasValue(const DbgVariableRecord &Record) {
  return !Record.isDbgDeclare() && !Record.isKillLocation();
}

ValueSamples::ValueSamples(Function &F) : F(F) {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (hasValue(Record))
        if (std::optional<Assignment> Made = read(Record))
          Before[DebugVariable(&Record)].push_back(std::move(*Made));
}

/// Comparisons are seldom interesting between numbers that are wholly random.
static uint64_t draw(uint64_t Number) {
  auto Hash = [](uint64_t Bits) {
    return xxh3_64bits({reinterpret_cast<uint8_t *>(&Bits), sizeof(Bits)});
  };
  const uint64_t Bits = Hash(Number), Shape = Hash(Bits);
  const std::array Shapes = {Bits,       Bits,     Bits,     Bits >> Shape % 64,
                             Bits % 256, Bits % 4, Bits % 2, -(Bits % 4)};
  return Shapes[(Shape >> 32) % Shapes.size()];
}

static APInt callIntrinsic(unsigned ID, ArrayRef<APInt> In) {
  if (ID == Intrinsic::abs)
    return In[0].abs();
  if (ID == Intrinsic::fshl)
    return APIntOps::fshl(In[0], In[1], In[2]);
  if (ID == Intrinsic::fshr)
    return APIntOps::fshr(In[0], In[1], In[2]);
  return In[!ICmpInst::compare(In[0], In[1],
                               MinMaxIntrinsic::getPredicate(ID))];
}

static APInt compute(unsigned Opcode, unsigned Kind, unsigned Width,
                     ArrayRef<APInt> In, bool &Overflows) {
  const APInt &A = In.front(), &B = In.back();
  switch (Opcode) {
  case Instruction::Add:
    return A.sadd_ov(B, Overflows);
  case Instruction::Sub:
    return A.ssub_ov(B, Overflows);
  case Instruction::Mul:
    return A.smul_ov(B, Overflows);
  case Instruction::UDiv:
    return B.isZero() ? B : A.udiv(B);
  case Instruction::SDiv:
    return B.isZero() ? B : A.sdiv(B);
  case Instruction::URem:
    return B.isZero() ? B : A.urem(B);
  case Instruction::SRem:
    return B.isZero() ? B : A.srem(B);
  case Instruction::Shl:
    return A.sshl_ov(B, Overflows);
  case Instruction::LShr:
    return A.lshr(B);
  case Instruction::AShr:
    return A.ashr(B);
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  case Instruction::ICmp:
    return {1, ICmpInst::compare(A, B, CmpInst::Predicate(Kind))};
  case Instruction::Select:
    return In[A.isZero() ? 2 : 1];
  case Instruction::SExt:
    return A.sext(Width);
  case Instruction::Call:
    return callIntrinsic(Kind, In);
  default:
    return A.zextOrTrunc(Width);
  }
}

const ValueSamples::Samples &ValueSamples::evaluate(Node &N) {
  if (N.Result)
    return *N.Result;
  Samples &Result = N.Result.emplace();
  if (!N.Opcode) {
    // An input may since have been replaced by arithmetic on others.
    if (Node *Now = N.Input ? getNode(N.Input) : &N; Now != &N)
      return Result = evaluate(*Now);
    for (uint64_t &Bits : Result.Bits)
      Bits = (draw(NumDrawn++) & ~N.Zeros & maxUIntN(N.Width)) | N.Ones;
    return Result;
  }
  for (Node *Operand : N.Operands)
    evaluate(*Operand);
  for (unsigned Index : seq(NumSamples)) {
    SmallVector<APInt, 3> In;
    for (const Node *Operand : N.Operands) {
      const bool IsPassedOver = N.Opcode == Instruction::Select &&
                                !In.empty() &&
                                In[0].isZero() == (In.size() == 1);
      if (!IsPassedOver)
        Result.Poison |= Operand->Result->Poison & 1U << Index;
      In.emplace_back(Operand->Width, Operand->Result->Bits[Index]);
    }
    bool Overflows = false;
    Result.Bits[Index] =
        compute(N.Opcode, N.Kind, N.Width, In, Overflows).getZExtValue();
    Result.Poison |= uint32_t(Overflows && N.HasNSW) << Index;
  }
  return Result;
}

/// Returns false for an operation that code generation would not keep.
static bool perform(const DIExpression::ExprOperand &Op,
                    SmallVectorImpl<APInt> &Stack) {
  static constexpr std::pair<unsigned, unsigned> Binary[] = {
      {DW_OP_plus, Instruction::Add}, {DW_OP_minus, Instruction::Sub},
      {DW_OP_mul, Instruction::Mul},  {DW_OP_shl, Instruction::Shl},
      {DW_OP_and, Instruction::And},  {DW_OP_or, Instruction::Or},
      {DW_OP_xor, Instruction::Xor}};
  if (Op.getOp() == DW_OP_constu || Op.getOp() == DW_OP_consts) {
    Stack.emplace_back(64, Op.getArg(0));
    return true;
  }
  if (Stack.empty())
    return false;
  APInt &Top = Stack.back();
  switch (Op.getOp()) {
  case DW_OP_LLVM_fragment:
  case DW_OP_stack_value:
    return true;
  case DW_OP_plus_uconst:
    Top += Op.getArg(0);
    return true;
  case DW_OP_not:
    Top.flipAllBits();
    return true;
  case DW_OP_LLVM_convert:
    Top = Top.trunc(std::clamp<uint64_t>(Op.getArg(0), 1, 64));
    Top = Op.getArg(1) == DW_ATE_signed ? Top.sext(64) : Top.zext(64);
    return true;
  default:
    break;
  }
  const auto *Known =
      find_if(Binary, [&](auto Pair) { return Pair.first == Op.getOp(); });
  if (Known == std::end(Binary) || Stack.size() < 2)
    return false;
  bool Unused;
  Stack.end()[-2] =
      compute(Known->second, 0, 64, ArrayRef(Stack).take_back(2), Unused);
  Stack.pop_back();
  return true;
}

std::optional<ValueSamples::Samples>
ValueSamples::evaluate(const Assignment &Made) {
  Samples Result;
  for (Node *Operand : Made.Operands)
    Result.Poison |= evaluate(*Operand).Poison;
  for (auto [Index, Bits] : enumerate(Result.Bits)) {
    SmallVector<APInt, 4> Stack;
    for (const DIExpression::ExprOperand &Op : Made.Expression->expr_ops())
      if (Op.getOp() == DW_OP_LLVM_arg)
        Stack.emplace_back(64,
                           Made.Operands[Op.getArg(0)]->Result->Bits[Index]);
      else if (!perform(Op, Stack))
        return std::nullopt;
    Bits = Stack.back().getZExtValue();
  }
  return Result;
}

void ValueSamples::dropChanged() {
  NodeOf.clear();
  for (Node &N : Nodes)
    if (auto *I = dyn_cast_if_present<Instruction>(N.Input);
        N.Input && !(I && isArithmetic(*I)) && !isa<Constant>(N.Input))
      NodeOf.try_emplace(N.Input, &N);

  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      const DebugVariable Variable(&Record);
      if (!hasValue(Record))
        continue;
      // Of a vector, LLVM likewise changes the elements that nothing uses.
      if (any_of(Record.location_ops(), [](const Value *V) {
            return V->getType()->isVectorTy() && !isa<LoadInst, Argument>(V);
          })) {
        Record.setKillLocation();
        continue;
      }
      const std::optional<Assignment> Made = read(Record);
      if (!Made || !Before.contains(Variable))
        continue;

      // A copy stands for any of the variable's assignments.
      ArrayRef<Assignment> Old = Before[Variable];
      if (const auto *Own =
              find_if(Old, [&](auto &Each) { return Each.Record == &Record; });
          Own != Old.end())
        Old = *Own;
      const std::optional<Samples> Now = evaluate(*Made);
      const uint64_t Mask = maxUIntN(
          std::min<uint64_t>(Record.getFragmentSizeInBits().value_or(64), 64));
      auto Agrees = [&](const Assignment &Each) {
        const std::optional<Samples> Then = evaluate(Each);
        return Then && popcount(Then->Poison) <= int(NumSamples) * 3 / 4 &&
               all_of(seq(NumSamples), [&](unsigned Index) {
                 return Then->Poison >> Index & 1 ||
                        !((Then->Bits[Index] ^ Now->Bits[Index]) & Mask);
               });
      };
      if (!Now || none_of(Old, Agrees))
        Record.setKillLocation();
    }
  }
}
