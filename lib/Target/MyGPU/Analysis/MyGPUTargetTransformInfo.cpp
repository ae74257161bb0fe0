//===-- MyGPUTargetTransformInfo.cpp - What the optimizer asks ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUTargetTransformInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUTargetMachine.h"
#include "Utils/MyGPUCachePolicy.h"
#include "Utils/MyGPUSupportLibrary.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::MyGPU;

// Chosen, as sizes of the unrolled loop in instructions.
static cl::opt<unsigned>
    UnrollThreshold("mygpu-unroll-threshold", cl::Hidden, cl::init(300),
                    cl::desc("Size up to which a loop is fully unrolled"));
static cl::opt<unsigned> PrivateUnrollThreshold(
    "mygpu-unroll-threshold-private", cl::Hidden, cl::init(2000),
    cl::desc("The same for a loop that indexes a private array"));
static cl::opt<unsigned> PartialUnrollThreshold(
    "mygpu-unroll-threshold-partial", cl::Hidden, cl::init(80),
    cl::desc("Size up to which a loop is partly unrolled"));

/// Chosen: enough loads in flight to matter, with a short remainder.
static constexpr unsigned RuntimeUnrollCount = 4;
/// Chosen: a call saves and restores dozens of registers through memory.
static constexpr unsigned InliningMultiplier = 10;

// Roughly the lengths of the sequences that the IR passes expand to.
static constexpr unsigned DivisionCost = 16, DivisionByConstantCost = 4;
static constexpr unsigned ShortRoutineCost = 8, LongRoutineCost = 40;

static constexpr unsigned RegisterBits = 32;

TargetTransformInfo
MyGPUTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(std::make_unique<MyGPUTTIImpl>(this, F));
}

//===----------------------------------------------------------------------===//
// Divergence
//===----------------------------------------------------------------------===//

static InstructionUniformity getCallUniformity(const CallBase &Call) {
  const BuiltinInfo *Info = getCalledBuiltin(Call);
  if (!Info)
    return Call.getIntrinsicID() ? InstructionUniformity::Default
                                 : InstructionUniformity::NeverUniform;
  switch (Info->getID()) {
  case Builtin::barrier_count:
    return InstructionUniformity::AlwaysUniform;
  case Builtin::vote_all:
  case Builtin::vote_all_w64:
  case Builtin::vote_any:
  case Builtin::vote_any_w64:
  case Builtin::vote_ballot:
  case Builtin::vote_ballot_w64:
    // Lanes that name the same mask hear the same answer.
    if (isa<ConstantInt>(Call.getArgOperand(1)))
      return InstructionUniformity::AlwaysUniform;
    break;
  default:
    break;
  }
  return Info->VariesByLane ? InstructionUniformity::NeverUniform
                            : InstructionUniformity::Default;
}

static bool variesByLane(const Value *V) {
  if (const auto *Arg = dyn_cast<Argument>(V))
    return !isKernel(*Arg->getParent());
  // Lanes may enter a device function with different stack pointers.
  if (const auto *Alloca = dyn_cast<AllocaInst>(V))
    return !isKernel(*Alloca->getFunction());
  // One private address names a different byte in every lane.
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return addressSpacesOverlap(Load->getPointerAddressSpace(), PrivateSpace);
  return isa<AtomicRMWInst, AtomicCmpXchgInst, VAArgInst>(V);
}

InstructionUniformity
MyGPUTTIImpl::getInstructionUniformity(const Value *V) const {
  if (const auto *Call = dyn_cast<CallBase>(V))
    return getCallUniformity(*Call);
  return variesByLane(V) ? InstructionUniformity::NeverUniform
                         : InstructionUniformity::Default;
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

bool MyGPUTTIImpl::isValidAddrSpaceCast(unsigned From, unsigned To) const {
  if (From == BankSpace || To == BankSpace)
    return false;
  return To == GenericSpace ||
         (From != GenericSpace && addressSpacesOverlap(From, To));
}

bool MyGPUTTIImpl::addrspacesMayAlias(unsigned A, unsigned B) const {
  return addressSpacesOverlap(A, B);
}

bool MyGPUTTIImpl::canHaveNonUndefGlobalInitializerInAddressSpace(
    unsigned Space) const {
  return addressSpacesOverlap(Space, GlobalSpace);
}

unsigned MyGPUTTIImpl::getLoadStoreVecRegBitWidth(unsigned) const {
  return MaxAccessBytes * 8;
}

Type *MyGPUTTIImpl::getMemcpyLoopLoweringType(
    LLVMContext &Context, Value *, unsigned, unsigned, Align Source, Align Dest,
    std::optional<uint32_t> AtomicBytes) const {
  if (AtomicBytes)
    return Type::getIntNTy(Context, *AtomicBytes * 8);
  return getAccessType(Context,
                       std::min({Source, Dest, Align(MaxAccessBytes)}).value());
}

//===----------------------------------------------------------------------===//
// Loops and calls
//===----------------------------------------------------------------------===//

/// True if \p V would be a constant once the loops round it are
/// unrolled, as far as a short look can tell.
static bool followsCounters(const Value *V, unsigned Depth = 0) {
  if (isa<ConstantInt>(V))
    return true;
  if (const auto *Phi = dyn_cast<PHINode>(V))
    return any_of(Phi->incoming_values(), IsaPred<ConstantInt>);
  if (!isa<BinaryOperator, CastInst, SelectInst, CmpInst>(V) ||
      Depth == MaxAnalysisRecursionDepth)
    return false;
  return all_of(cast<User>(V)->operands(), [&](const Value *Operand) {
    return followsCounters(Operand, Depth + 1);
  });
}

/// Registers cannot be indexed, so a private array stays in memory until
/// unrolling has made every index a constant.
static bool indexesPrivateArray(const Loop &L, uint64_t MostBytes) {
  for (const BasicBlock *BB : L.blocks()) {
    for (const Instruction &I : *BB) {
      const auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      if (!GEP || L.hasLoopInvariantOperands(GEP))
        continue;
      const auto *Array = dyn_cast<AllocaInst>(getUnderlyingObject(GEP));
      if (!Array)
        continue;
      std::optional<TypeSize> Size =
          Array->getAllocationSize(I.getDataLayout());
      if (Size && Size->getKnownMinValue() <= MostBytes &&
          all_of(GEP->indices(),
                 [](const Value *Index) { return followsCounters(Index); }))
        return true;
    }
  }
  return false;
}

void MyGPUTTIImpl::getUnrollingPreferences(Loop *L, ScalarEvolution &,
                                           TTI::UnrollingPreferences &UP,
                                           OptimizationRemarkEmitter *) const {
  uint64_t RegisterBytes = getNumberOfRegisters(0) * RegisterBits / 8;
  bool FreesArray = indexesPrivateArray(*L, RegisterBytes);
  UP.Threshold = FreesArray ? PrivateUnrollThreshold : UnrollThreshold;
  UP.UpperBound = FreesArray;

  // A warp runs in order, so only unrolling overlaps one iteration's loads
  // with another's.
  UP.Partial = UP.Runtime = L->isInnermost();
  UP.PartialThreshold = PartialUnrollThreshold;
  UP.DefaultUnrollRuntimeCount = RuntimeUnrollCount;
  // Any trip count is worth computing that needs no division.
  UP.SCEVExpansionBudget = DivisionCost;
}

/// Selection makes one imad.wide of base + extended index * size, but only if
/// it sees all of that in one block. The index then takes one register, too.
/// Likewise a sign is a modifier of its user's source.
bool MyGPUTTIImpl::isProfitableToSinkOperands(
    Instruction *I, SmallVectorImpl<Use *> &Ops) const {
  using namespace PatternMatch;
  if (is_contained<unsigned>({Instruction::FAdd, Instruction::FSub,
                              Instruction::FMul, Instruction::FCmp},
                             I->getOpcode()) ||
      match(I, m_CombineOr(m_Intrinsic<Intrinsic::fma>(),
                           m_Intrinsic<Intrinsic::fmuladd>()))) {
    for (Use &Source : I->operands())
      if (match(Source.get(),
                m_CombineOr(m_FNeg(m_Value()), m_FAbs(m_Value()))))
        Ops.push_back(&Source);
    return !Ops.empty();
  }
  if (!isa<GetElementPtrInst>(I) || I->getNumOperands() != 2)
    return false;
  auto IsExtension = [](const Use &U) {
    return match(U.get(), m_ZExtOrSExt(m_Value())) &&
           U->getType()->isIntegerTy(64) &&
           cast<CastInst>(U)->getSrcTy()->isIntegerTy(32);
  };
  Use &Offset = I->getOperandUse(1);
  const APInt *Factor = nullptr;
  bool IsScaled = (match(Offset.get(), m_Shl(m_Value(), m_APInt(Factor))) &&
                   Factor->ult(31)) ||
                  (match(Offset.get(), m_Mul(m_Value(), m_APInt(Factor))) &&
                   Factor->isIntN(31));
  Use &Index = IsScaled ? cast<User>(Offset)->getOperandUse(0) : Offset;
  if (!IsExtension(Index))
    return false;
  Ops.push_back(&Index);
  if (IsScaled)
    Ops.push_back(&Offset);
  return true;
}

unsigned MyGPUTTIImpl::getInliningThresholdMultiplier() const {
  return InliningMultiplier;
}

unsigned MyGPUTTIImpl::getNumberOfRegisters(unsigned) const {
  return getProcessor(*ST).RegistersPerThread;
}

//===----------------------------------------------------------------------===//
// Costs
//===----------------------------------------------------------------------===//

static unsigned countElements(Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

/// The instructions that a simple operation on \p Ty takes.
static unsigned countOperations(Type *Ty) {
  Type *Element = Ty->getScalarType();
  if (Element->isHalfTy())
    return divideCeil(countElements(Ty), 2);
  if (Element->isIntegerTy())
    return countElements(Ty) *
           divideCeil(Element->getIntegerBitWidth(), RegisterBits);
  return countElements(Ty);
}

InstructionCost MyGPUTTIImpl::getArithmeticInstrCost(
    unsigned Opcode, Type *Ty, TTI::TargetCostKind, TTI::OperandValueInfo,
    TTI::OperandValueInfo Right, ArrayRef<const Value *>,
    const Instruction *) const {
  if (Ty->isScalableTy())
    return InstructionCost::getInvalid();
  if (Instruction::isIntDivRem(Opcode))
    return countOperations(Ty) * (Right.isPowerOf2()   ? 1
                                  : Right.isConstant() ? DivisionByConstantCost
                                                       : DivisionCost);
  switch (Opcode) {
  case Instruction::FNeg:
    // It folds into its user as a modifier.
    return TTI::TCC_Free;
  case Instruction::FDiv:
    return countElements(Ty) * ShortRoutineCost;
  case Instruction::FRem:
    return countElements(Ty) * LongRoutineCost;
  default:
    return countOperations(Ty);
  }
}

InstructionCost
MyGPUTTIImpl::getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                                    TTI::TargetCostKind Kind) const {
  Type *Ty = Call.getReturnType();
  switch (Call.getID()) {
  case Intrinsic::not_intrinsic:
    // One of our built-ins.
    return TTI::TCC_Basic;
  case Intrinsic::fabs:
    return TTI::TCC_Free;
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return countOperations(Ty);
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::sqrt:
    return countElements(Ty) * (Ty->getScalarType()->isDoubleTy()
                                    ? LongRoutineCost
                                    : ShortRoutineCost);
  default:
    return isSupportRoutine(Call.getID())
               ? countElements(Ty) * LongRoutineCost
               : BaseT::getIntrinsicInstrCost(Call, Kind);
  }
}

InstructionCost MyGPUTTIImpl::getMemoryOpCost(unsigned, Type *Ty,
                                              Align Alignment, unsigned,
                                              TTI::TargetCostKind Kind,
                                              TTI::OperandValueInfo,
                                              const Instruction *) const {
  uint64_t Accesses =
      divideCeil(DL.getTypeStoreSize(Ty).getKnownMinValue(),
                 std::min(Alignment, Align(MaxAccessBytes)).value());
  if (Kind != TTI::TCK_RecipThroughput)
    return Accesses;
  const Processor &P = getProcessor(*ST);
  return Accesses * divideCeil(P.timing(CachedClass).Interval,
                               P.timing(ALUClass).Interval);
}

InstructionCost MyGPUTTIImpl::getVectorInstrCost(unsigned, Type *Ty,
                                                 TTI::TargetCostKind,
                                                 unsigned Index, const Value *,
                                                 const Value *) const {
  // A variable index is a compare and a select for each element.
  if (Index == ~0U)
    return 2 * countElements(Ty);
  // A whole register needs no instruction to reach it.
  return DL.getTypeSizeInBits(Ty->getScalarType()) >= RegisterBits
             ? TTI::TCC_Free
             : TTI::TCC_Basic;
}

bool MyGPUTTIImpl::isLegalToVectorizeLoad(LoadInst *Load) const {
  return MyGPU::mergesFreely(*Load);
}

bool MyGPUTTIImpl::isLegalToVectorizeStore(StoreInst *Store) const {
  return MyGPU::mergesFreely(*Store);
}
