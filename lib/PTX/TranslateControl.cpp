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
  Op.Parent.fail(Name.Loc, "'" + Name.Symbol + "' is not a place in the code");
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
  if (!List || List->Declaration->Kind != Label::BranchTargets)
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
  FunctionType *getStatedType(const Operand &Name);
  FunctionCallee getCallee(const Operand &Name, ArrayRef<Operand> Prototype);
  bool fits(const Operand &Given, Type *Ty);
  Value *readArgument(const Operand &Argument, Type *Ty);
  void writeResult(const Operand &Result, Value *X);

  Operation &Op;
  FunctionBuilder &Parent;
  IRBuilder<> &B;
  const DataLayout &Layout;
};

} // namespace

FunctionType *CallTranslator::getStatedType(const Operand &Name) {
  BranchTarget *Found = Parent.findLabel(Name);
  const Label *L = Found ? Found->Declaration : nullptr;
  if (L && L->Kind == Label::CallPrototype)
    return getFunctionType(L->Prototype, B.getContext());
  Function *First = L && L->Kind == Label::CallTargets
                        ? Parent.findFunction(L->Targets[0])
                        : nullptr;
  return First ? First->getFunctionType() : nullptr;
}

FunctionCallee CallTranslator::getCallee(const Operand &Name,
                                         ArrayRef<Operand> Prototype) {
  if (Function *Callee = Parent.findFunction(Name)) {
    if (Callee->hasKernelCallingConv())
      Parent.fail(Name.Loc, "a kernel cannot be called");
    return Callee;
  }
  Value *Address = Parent.read(Name, DataType::bits(64));
  if (FunctionType *Ty =
          Prototype.empty() ? nullptr : getStatedType(Prototype[0]))
    return {Ty, B.CreateIntToPtr(Address, B.getPtrTy())};
  Op.fail("through an address needs a .callprototype or .calltargets");
  return {};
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
  const Variable *V = Parent.findParameter(Argument);
  if (V && V->ArraySize && Ty->isPointerTy())
    return Parent.getStorage(*V);
  if (!fits(Argument, Ty))
    return PoisonValue::get(Ty);
  if (V)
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
  ArrayRef<Operand> Results = TakeList();
  const Operand *Name = Rest.empty() ? nullptr : &Rest.consume_front();
  ArrayRef<Operand> Arguments = TakeList();
  if (!Name || Rest.size() > 1) {
    Op.fail("needs a function, between its results and its arguments");
    return;
  }

  FunctionCallee Callee = getCallee(*Name, Rest);
  if (Parent.failed())
    return;
  FunctionType *Ty = Callee.getFunctionType();
  Type *Returned = Ty->getReturnType();
  size_t NumResults = Returned->isStructTy() ? Returned->getStructNumElements()
                                             : !Returned->isVoidTy();
  // The array of variadic arguments may be left out.
  bool OmitsArray = Arguments.size() + 1 == Ty->getNumParams() &&
                    Ty->params().back()->isPointerTy();
  if (Arguments.size() + OmitsArray != Ty->getNumParams() ||
      (!Results.empty() && Results.size() != NumResults))
    return Parent.fail(Name->Loc,
                       "the call does not match the declaration of '" +
                           Name->Symbol + "'");

  SmallVector<Value *> Values;
  for (auto [Argument, ArgumentTy] : zip(Arguments, Ty->params()))
    Values.push_back(readArgument(Argument, ArgumentTy));
  if (OmitsArray)
    Values.push_back(Constant::getNullValue(Ty->params().back()));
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
