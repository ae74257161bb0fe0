//===-- MyGPUCheckSupport.cpp - Refuse what cannot be compiled ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instruction selection would abort on these, with no word of where. The check
/// comes late, so that dead code is not held against a module.
///
/// Needs:  calls inlined and math expanded.
/// Leaves: the module as it was, or one error and an empty module.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFitWarpSize.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "MyGPURelocatable.h"
#include "Utils/MyGPUIRUtils.h"
#include "Utils/MyGPUInlinePTX.h"
#include "Utils/MyGPUWarpSize.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// Why something cannot be compiled, if it cannot.
using Diagnostic = std::optional<std::string>;

static std::string quote(const GlobalValue &GV) {
  return "'" + demangle(GV.getName()) + "'";
}

static bool isMissing(const GlobalValue &GV) {
  return GV.isDeclaration() && !isRelocatable(*GV.getParent());
}

static std::string unsupported(const Twine &What) {
  return (What + " is not supported").str();
}

namespace {

class SupportChecker {
public:
  explicit SupportChecker(const TargetMachine &TM)
      : TM(TM), P(getProcessor(TM.getTargetCPU())), MII(*TM.getMCInstrInfo()) {}

  Diagnostic checkFunction(const Function &F);
  Diagnostic checkInstruction(const Instruction &I);
  Diagnostic checkConstant(const Constant &C);

private:
  Diagnostic checkType(Type *Ty);
  Diagnostic checkCall(const CallBase &Call);
  Diagnostic checkVariable(const GlobalVariable &GV);
  Diagnostic checkLaunchBounds(const Function &F);

  const TargetMachine &TM;
  const Processor &P;
  const MCInstrInfo &MII;
  SmallPtrSet<Type *, 32> SeenTypes;
  SmallPtrSet<const Constant *, 32> SeenConstants;
};

} // namespace

Diagnostic SupportChecker::checkType(Type *Ty) {
  if (!SeenTypes.insert(Ty).second)
    return std::nullopt;
  if (isa<ScalableVectorType>(Ty))
    return unsupported(formatv("the scalable vector type {0}", *Ty));
  if (Ty->isTargetExtTy() || Ty->isX86_AMXTy() ||
      (Ty->isFloatingPointTy() && Ty->getScalarSizeInBits() > 64))
    return unsupported(formatv("the type {0}", *Ty));
  if (Ty->isPointerTy() &&
      !is_contained<unsigned>({GenericSpace, GlobalSpace, SharedSpace,
                               ConstantSpace, PrivateSpace, BankSpace},
                              Ty->getPointerAddressSpace()))
    return unsupported("address space " + Twine(Ty->getPointerAddressSpace()));
  for (Type *Member : Ty->subtypes())
    if (Diagnostic Why = checkType(Member))
      return Why;
  return std::nullopt;
}

/// True if \p C, a scalar, is what a relocation can say: an address plus a
/// number. The assembler judges the distance between two addresses.
static bool fitsRelocation(const Constant &C) {
  if (const auto *GV = dyn_cast<GlobalVariable>(&C))
    return !isSizedAtLaunch(*GV);
  const auto *Expr = dyn_cast<ConstantExpr>(&C);
  if (!Expr)
    return true;
  auto Operands = map_range(Expr->operand_values(), CastTo<Constant>);
  if (!all_of(make_pointee_range(Operands), fitsRelocation))
    return false;
  auto Addresses = count_if(Operands, [](const Constant *Operand) {
    return !isa<ConstantData>(Operand);
  });
  if (Expr->getType()->isIntegerTy() &&
      !is_contained({32U, 64U}, Expr->getType()->getIntegerBitWidth()))
    return false;
  return Expr->isCast() || Expr->getOpcode() == Instruction::Sub ||
         (Addresses <= 1 && Expr->getOpcode() != Instruction::Xor);
}

static bool isKnownWhenLoaded(const Constant &C, const DataLayout &DL) {
  if (!isa<ConstantAggregate>(C))
    return fitsRelocation(*ConstantFoldConstant(&C, DL));
  return all_of(C.operand_values(), [&](const Value *Member) {
    return isKnownWhenLoaded(*cast<Constant>(Member), DL);
  });
}

Diagnostic SupportChecker::checkVariable(const GlobalVariable &GV) {
  if (GV.isThreadLocal())
    return unsupported("the thread-local variable " + quote(GV));
  if (GV.getAddressSpace() == PrivateSpace || GV.getAddressSpace() == BankSpace)
    return unsupported("the variable " + quote(GV) + " in address space " +
                       Twine(GV.getAddressSpace()));
  if (GV.getAddressSpace() == SharedSpace) {
    if (GV.hasInitializer() && !isa<UndefValue>(GV.getInitializer()))
      return "the shared variable " + quote(GV) + " cannot have an initializer";
    return std::nullopt;
  }
  if (isMissing(GV))
    return "undefined variable " + quote(GV);
  if (GV.hasInitializer() &&
      !isKnownWhenLoaded(*GV.getInitializer(), GV.getDataLayout()))
    return "the initializer of " + quote(GV) +
           " needs an address in a form that a loader cannot give";
  return std::nullopt;
}

Diagnostic SupportChecker::checkConstant(const Constant &Root) {
  // Variables can form a list of any length, so this does not recurse.
  SmallVector<const Constant *> Pending = {&Root};
  while (!Pending.empty()) {
    const Constant *C = Pending.pop_back_val();
    if (isa<ConstantData>(C) || !SeenConstants.insert(C).second)
      continue;
    if (isa<GlobalIFunc>(C))
      return unsupported("an ifunc");
    if (const auto *F = dyn_cast<Function>(C)) {
      if (isMissing(*F))
        return "undefined function " + quote(*F);
      continue;
    }
    if (const auto *GV = dyn_cast<GlobalVariable>(C))
      if (Diagnostic Why = checkVariable(*GV))
        return Why;
    for (const Value *Operand : C->operands())
      Pending.push_back(cast<Constant>(Operand));
  }
  return std::nullopt;
}

static bool isSupportedIntrinsic(const Function &F) {
  static constexpr StringLiteral Refused[] = {"addressofreturnaddress",
                                              "adjust.trampoline",
                                              "asan.",
                                              "call.preallocated.",
                                              "clear_cache",
                                              "codeview.",
                                              "coro.",
                                              "eh.",
                                              "experimental.constrained.",
                                              "experimental.deoptimize",
                                              "experimental.gc.",
                                              "experimental.guard",
                                              "experimental.patchpoint",
                                              "experimental.stackmap",
                                              "experimental.vp.",
                                              "fptrunc.round",
                                              "frameaddress",
                                              "gcread",
                                              "gcroot",
                                              "gcwrite",
                                              "get.fp",
                                              "hwasan.",
                                              "icall.",
                                              "init.trampoline",
                                              "instrprof.",
                                              "local",
                                              "loop.decrement",
                                              "matrix.",
                                              "objc.",
                                              "pcmarker",
                                              "preserve.",
                                              "ptrauth.",
                                              "read_register",
                                              "read_volatile_register",
                                              "reset.fp",
                                              "returnaddress",
                                              "seh.",
                                              "set.fp",
                                              "set.loop.",
                                              "set.rounding",
                                              "sincospi",
                                              "sponentry",
                                              "stackaddress",
                                              "stackguard",
                                              "stackprotector",
                                              "start.loop.",
                                              "swift.",
                                              "test.",
                                              "thread.pointer",
                                              "type.checked.",
                                              "vscale",
                                              "write_register"};
  StringRef Name = F.getName().split('.').second;
  return F.getIntrinsicID() && !F.isTargetIntrinsic() &&
         !Name.contains(".element.unordered.atomic") &&
         none_of(Refused, [&](StringRef R) { return Name.starts_with(R); });
}

static bool canMeet(const TargetLowering::AsmOperandInfo &Operand,
                    const TargetSubtargetInfo &ST) {
  const Value *Input = Operand.CallOperandVal;
  // An odd integer has no machine type, and is widened to one word at most.
  bool FitsRegister =
      Operand.ConstraintVT.isValid() &&
      (Operand.ConstraintVT != MVT::Other ||
       (Input && Input->getType()->getScalarSizeInBits() <= 32 &&
        Input->getType()->isIntegerTy()));
  bool IsNumber = isa_and_present<ConstantInt, ConstantPointerNull>(Input);
  bool IsAddress = isa_and_present<GlobalValue, ConstantExpr>(Input);
  // Of several letters, selection takes whichever fits.
  return any_of(Operand.Codes, [&](StringRef Code) {
    if (Code == "X" || isDigit(Code.front()))
      return true;
    if (Code == "i" || Code == "n" || Code == "s")
      return (IsNumber && Code != "s") || (IsAddress && Code != "n");
    return FitsRegister &&
           ST.getTargetLowering()
               ->getRegForInlineAsmConstraint(ST.getRegisterInfo(), Code,
                                              Operand.ConstraintVT)
               .second;
  });
}

static Diagnostic checkAssembly(const CallBase &Call,
                                const TargetSubtargetInfo &ST) {
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  if (any_of(Asm.ParseConstraints(), [](const InlineAsm::ConstraintInfo &Info) {
        return Info.isIndirect;
      }))
    return unsupported("a memory operand of inline assembly");
  if (Attribute Fault = Call.getFnAttr(PTXFaultAttr); Fault.isValid())
    return Fault.getValueAsString().str();

  for (auto [Index, Operand] :
       enumerate(ST.getTargetLowering()->ParseConstraints(
           Call.getDataLayout(), ST.getRegisterInfo(), Call)))
    if (Operand.Type != InlineAsm::isClobber && !canMeet(Operand, ST))
      return formatv("operand {0} of inline assembly cannot meet the "
                     "constraint '{1}'",
                     Index, join(Operand.Codes, ""));
  return std::nullopt;
}

Diagnostic SupportChecker::checkCall(const CallBase &Call) {
  if (Call.isInlineAsm())
    return checkAssembly(Call, *TM.getSubtargetImpl(*Call.getFunction()));
  if (isRealCall(Call) &&
      Call.hasOperandBundlesOtherThan(LLVMContext::OB_convergencectrl))
    return unsupported("an operand bundle on a call");
  if (const BuiltinInfo *Info = getCalledBuiltin(Call)) {
    const MCInstrDesc &Desc = MII.get(Info->Opcode);
    InstrClass Class = getInstrClass(Desc);
    if (!P.supports(Class) ||
        (Class == MatrixClass &&
         !TM.getMCSubtargetInfo()->hasFeature(FeatureMatrix)))
      return formatv("{0} has no unit that runs '{1}'", P.Name, Info->Name);
    if (!hasInstruction(P, Desc))
      return formatv("'{0}' has a mask of 32 lanes, but the warps of {1} have "
                     "{2}; use '{0}{3}'",
                     Info->Name, P.Name, P.WarpSize, WideMaskSuffix);
    return std::nullopt;
  }
  const Function *Callee = getCallee(Call);
  if (!Callee) {
    const auto *Target = dyn_cast<Constant>(Call.getCalledOperand());
    return Target ? checkConstant(*Target) : std::nullopt;
  }
  if (Callee->isIntrinsic())
    return isSupportedIntrinsic(*Callee)
               ? Diagnostic()
               : unsupported("the intrinsic " + quote(*Callee));
  if (isMissing(*Callee))
    return "call to undefined function " + quote(*Callee);
  if (isKernel(*Callee))
    return unsupported((Callee->isDeclaration()
                            ? "the call to the undefined kernel "
                            : "the recursive call to the kernel ") +
                       quote(*Callee));
  return std::nullopt;
}

Diagnostic SupportChecker::checkInstruction(const Instruction &I) {
  if (I.isEHPad() || isa<InvokeInst, ResumeInst>(I))
    return unsupported("exception handling");
  if (isa<CallBrInst>(I))
    return unsupported("inline assembly that branches");
  if (Diagnostic Why = checkType(I.getType()))
    return Why;

  const auto *Call = dyn_cast<CallBase>(&I);
  for (const Use &Operand : Call ? Call->args() : I.operands()) {
    if (Diagnostic Why = checkType(Operand->getType()))
      return Why;
    if (const auto *C = dyn_cast<Constant>(Operand))
      if (Diagnostic Why = checkConstant(*C))
        return Why;
  }
  if (Call)
    return checkCall(*Call);

  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    if (Alloca->isSwiftError())
      return unsupported("swifterror");
    if (Alloca->getAllocatedType()->isScalableTy())
      return checkType(Alloca->getAllocatedType());
    if (!is_contained<unsigned>({GenericSpace, PrivateSpace},
                                Alloca->getAddressSpace()))
      return unsupported("an alloca outside private memory");
  }
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    const Value *Address = I.getOperand(isa<StoreInst>(I));
    if (is_contained<unsigned>({ConstantSpace, BankSpace},
                               Address->getType()->getPointerAddressSpace()))
      return "a write to constant memory";
  }
  // It is one access of the machine, or a loop around one.
  if (I.isAtomic() && !isa<FenceInst>(I) &&
      getAtomicAlignment(I) <
          I.getDataLayout().getTypeStoreSize(getAtomicType(I)))
    return unsupported("a misaligned atomic operation");
  return std::nullopt;
}

Diagnostic SupportChecker::checkLaunchBounds(const Function &F) {
  for (StringRef Name : {BlockSizeAttr, MaxThreadsAttr, MinBlocksAttr,
                         MaxRegistersAttr, DynamicStackAttr})
    if (F.hasFnAttribute(Name) &&
        !(Name == BlockSizeAttr ? getBlockSize(F).has_value()
                                : getCountAttribute(F, Name).has_value()))
      return formatv("invalid value '{0}' for the attribute '{1}'",
                     F.getFnAttribute(Name).getValueAsString(), Name);

  std::optional<BlockShape> Shape = getBlockSize(F);
  uint64_t Threads =
      Shape ? countThreads(*Shape) : getMaxThreads(F).value_or(0);
  if (Threads > P.ThreadsPerBlock)
    return formatv("the launch bounds ask for {0} threads in a block, but {1} "
                   "allows {2}",
                   Threads, P.Name, P.ThreadsPerBlock);
  return std::nullopt;
}

Diagnostic SupportChecker::checkFunction(const Function &F) {
  if (Diagnostic Why = checkType(F.getFunctionType()))
    return Why;
  if (F.hasGC())
    return unsupported("garbage collection");
  if (F.hasPrefixData() || F.hasPrologueData())
    return unsupported("data among a function's code");
  if (!isKernel(F))
    return std::nullopt;

  if (!F.getReturnType()->isVoidTy() || F.isVarArg())
    return "a kernel must return void and have a fixed list of arguments";
  for (const Argument &Arg : F.args())
    if (Arg.getType()->isPointerTy() && !Arg.hasPointeeInMemoryValueAttr() &&
        Arg.getType()->getPointerAddressSpace() == PrivateSpace)
      return formatv("argument {0} of a kernel cannot point to private memory",
                     Arg.getArgNo());
  if (uint64_t Bytes = getKernelArgumentBytes(F); Bytes > MaxArgumentBytes)
    return formatv("the arguments take {0} bytes, but a kernel may have {1}; "
                   "pass large ones in a buffer",
                   Bytes, unsigned(MaxArgumentBytes));
  return checkLaunchBounds(F);
}

bool MyGPU::checkSupport(Module &M, const TargetMachine &TM) {
  if (refuseWrongWarpSize(M, getProcessor(TM.getTargetCPU())))
    return true;

  SupportChecker Checker(TM);
  auto Refuses = [](auto &Where, const Diagnostic &Why) {
    if (Why)
      refuse(Where, *Why);
    return Why.has_value();
  };

  for (Function &F : M) {
    if (!F.isDeclaration() && Refuses(F, Checker.checkFunction(F)))
      return true;
    for (Instruction &I : instructions(F))
      if (Refuses(I, Checker.checkInstruction(I)))
        return true;
  }

  for (GlobalVariable &GV : M.globals()) {
    bool IsHook =
        is_contained({"llvm.global_ctors", "llvm.global_dtors"}, GV.getName());
    if (IsHook && GV.hasInitializer() &&
        GV.getInitializer()->getNumOperands() &&
        Refuses(GV, unsupported("a global constructor or destructor")))
      return true;
    if (!GV.hasAppendingLinkage() && Refuses(GV, Checker.checkConstant(GV)))
      return true;
  }
  return false;
}
