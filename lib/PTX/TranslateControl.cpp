//===-- TranslateControl.cpp - Branches and calls -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operation.h"
#include "Variables.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

static BranchTarget *findBlock(Operation &Op, const Operand &Name) {
  BranchTarget *Target = Op.Parent.findLabel(Name);
  if (!Target || Target->Block)
    return Target;
  Op.Parent.fail(Name.Loc, "'" + Name.Symbol + "' is a list of labels");
  return nullptr;
}

Value *ptx::branch(Operation &Op) {
  if (BranchTarget *Target = findBlock(Op, Op.Syntax.Operands[0]))
    Op.B.CreateBr(Target->Block)
        ->setMetadata(LLVMContext::MD_loop, Target->LoopID);
  return nullptr;
}

Value *ptx::branchByIndex(Operation &Op) {
  BranchTarget *List = Op.Parent.findLabel(Op.Syntax.Operands[1]);
  if (!List || List->Block)
    return Op.fail("needs the label of a .branchtargets");
  // An index beyond the list may go anywhere, so it goes to the first label.
  SwitchInst *Switch = nullptr;
  for (auto [Index, Name] : enumerate(List->Declaration->Targets)) {
    BranchTarget *Target = findBlock(Op, Name);
    if (!Target)
      break;
    if (Switch)
      Switch->addCase(Op.B.getInt32(Index), Target->Block);
    else
      Switch = Op.B.CreateSwitch(Op[0], Target->Block);
  }
  return nullptr;
}

Value *ptx::leaveFunction(Operation &Op) {
  if (!Op.Parent.Header)
    return Op.fail("cannot be in inline assembly");
  Op.Parent.createReturn();
  return nullptr;
}

Value *ptx::leaveKernel(Operation &Op) {
  if (Op.Parent.Header && Op.Parent.Header->IsKernel)
    return Op.B.CreateRetVoid();
  Op.callNVVM("exit");
  return Op.B.CreateUnreachable();
}

Value *ptx::trap(Operation &Op) {
  Op.B.CreateIntrinsic(Intrinsic::trap, {});
  return Op.B.CreateUnreachable();
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

namespace {

/// `call (results), callee, (arguments), prototype`, where only the callee is
/// needed.
class CallTranslator {
public:
  explicit CallTranslator(Operation &Op)
      : Op(Op), Parent(Op.Parent), B(Op.B), Layout(Parent.F.getDataLayout()) {}

  void translate();

private:
  SmallVector<Type *> getOwnTypes(ArrayRef<Operand> Operands);
  FunctionCallee getCallee(const Operand &Name);
  bool fits(const Operand &Given, Type *Ty);
  Value *readArgument(const Operand &Argument, Type *Ty);
  void writeResult(const Operand &Result, Value *X);

  Operation &Op;
  FunctionBuilder &Parent;
  IRBuilder<> &B;
  const DataLayout &Layout;
  ArrayRef<Operand> Results, Arguments;
};

} // namespace

SmallVector<Type *> CallTranslator::getOwnTypes(ArrayRef<Operand> Operands) {
  SmallVector<Type *> Types;
  for (const Operand &Given : Operands) {
    if (Given.isNumber())
      Parent.fail(Given.Loc, "an indirect call cannot pass a constant");
    const Variable *V = Parent.findParameter(Given);
    Types.push_back(V ? getStorageType(*V, B.getContext())
                      : Parent.readAny(Given)->getType());
  }
  return Types;
}

FunctionCallee CallTranslator::getCallee(const Operand &Name) {
  if (Name.Kind == Operand::Name && !Name.Value && !Parent.isLocal(Name.Symbol))
    if (Function *Callee = Parent.F.getParent()->getFunction(Name.Symbol)) {
      if (Callee->hasKernelCallingConv())
        Parent.fail(Name.Loc, "a kernel cannot be called");
      return Callee;
    }
  Value *Address = Parent.read(Name, DataType::bits(64));
  Type *Result = getResultType(getOwnTypes(Results), B.getContext());
  return {FunctionType::get(Result, getOwnTypes(Arguments), /*isVarArg=*/false),
          B.CreateIntToPtr(Address, B.getPtrTy())};
}

/// A register's width is checked as it is read or written.
bool CallTranslator::fits(const Operand &Given, Type *Ty) {
  const Variable *V = Parent.findParameter(Given);
  uint64_t Bytes = Layout.getTypeStoreSize(Ty);
  if (V ? V->bytes() == Bytes : !Ty->isAggregateType() && Bytes <= 16)
    return true;
  Parent.fail(Given.Loc, "expected a parameter of " + Twine(Bytes) + " bytes");
  return false;
}

Value *CallTranslator::readArgument(const Operand &Argument, Type *Ty) {
  if (!fits(Argument, Ty))
    return PoisonValue::get(Ty);
  if (const Variable *V = Parent.findParameter(Argument))
    return Parent.readVariable(*V, Ty);
  return B.CreateBitOrPointerCast(
      Parent.read(Argument, DataType::bits(Layout.getTypeSizeInBits(Ty))), Ty);
}

void CallTranslator::writeResult(const Operand &Result, Value *X) {
  if (!fits(Result, X->getType()))
    return;
  if (const Variable *V = Parent.findParameter(Result))
    return Parent.writeVariable(*V, X);
  Parent.write(Result,
               B.CreateBitOrPointerCast(
                   X, B.getIntNTy(Layout.getTypeSizeInBits(X->getType()))));
}

void CallTranslator::translate() {
  ArrayRef<Operand> Rest = Op.Syntax.Operands;
  auto TakeList = [&]() -> ArrayRef<Operand> {
    if (Rest.empty() || Rest[0].Kind != Operand::List)
      return {};
    return Rest.consume_front().Elements;
  };
  Results = TakeList();
  const Operand *Name = Rest.empty() ? nullptr : &Rest.consume_front();
  Arguments = TakeList();
  if (!Name || Rest.size() > 1) {
    Op.fail("needs a function, between its results and its arguments");
    return;
  }

  FunctionCallee Callee = getCallee(*Name);
  FunctionType *Ty = Callee.getFunctionType();
  Type *Returned = Ty->getReturnType();
  size_t NumResults = Returned->isStructTy() ? Returned->getStructNumElements()
                                             : !Returned->isVoidTy();
  if (Arguments.size() != Ty->getNumParams() ||
      (!Results.empty() && Results.size() != NumResults))
    return Parent.fail(Name->Loc,
                       "the call does not match the declaration of '" +
                           Name->Symbol + "'");

  SmallVector<Value *> Values;
  for (auto [Argument, ArgumentTy] : zip(Arguments, Ty->params()))
    Values.push_back(readArgument(Argument, ArgumentTy));
  CallInst *Call = B.CreateCall(Callee, Values);
  Call->setConvergent();
  for (auto [Index, Result] : enumerate(Results))
    writeResult(Result, Returned->isStructTy()
                            ? B.CreateExtractValue(Call, Index)
                            : Call);
}

Value *ptx::call(Operation &Op) {
  CallTranslator(Op).translate();
  return nullptr;
}
