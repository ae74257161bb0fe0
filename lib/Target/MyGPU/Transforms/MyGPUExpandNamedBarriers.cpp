//===-- MyGPUExpandNamedBarriers.cpp - Sixteen barriers from one ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// PTX gives a block sixteen barriers, each of which may wait for only some of
/// its warps. The machine has one, for all of them. That serves for any number,
/// since a whole block can be at only one barrier at a time. A barrier with a
/// count is a word of shared memory, which lib/Device/Support/Barriers.cxx
/// works on, and which each kernel that can reach one clears as it starts.
///
/// Needs:  calls inlined, so that most numbers and counts are constants.
/// Leaves: no `llvm.nvvm.barrier.cta.*`, and calls of a support routine.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUCallGraph.h"
#include "MyGPURelocatable.h"
#include "Utils/MyGPUSupportLibrary.h"
#include "Utils/MyGPUWarpSize.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::MyGPU;

static constexpr unsigned NumBarriers = 16;

namespace {

/// A call of `llvm.nvvm.barrier.cta.*`.
struct BarrierCall {
  enum KindType : uint8_t { Arrive, Sync, Popc, And, Or };

  explicit BarrierCall(CallInst &Call);

  /// A bit for each barrier that it may be.
  unsigned getCandidates() const;
  /// What a thread adds to the tally. All agree if none dissents.
  Value *getVote(IRBuilderBase &B) const;
  Value *getResult(IRBuilderBase &B, Value *Tally) const;

  CallInst *Call;
  KindType Kind;
  Value *Number;
  /// Null if the whole block takes part.
  Value *Count;
};

/// The barriers that are used with a count, as bits.
class CountedBarriers {
public:
  CountedBarriers(const Module &M, ArrayRef<BarrierCall> Calls);

  bool any() const { return OfModule; }
  /// Those that other warps may use while one runs \p F.
  unsigned seenFrom(const Function &F) const {
    return OfLeafKernels.lookup_or(&F, OfModule);
  }

private:
  unsigned OfModule = 0;
  DenseMap<const Function *, unsigned> OfLeafKernels;
};

} // namespace

BarrierCall::BarrierCall(CallInst &Call)
    : Call(&Call), Number(Call.getArgOperand(0)) {
  StringRef Name = getCallee(Call)->getName();
  Kind = Name.contains(".arrive.") ? Arrive
         : Name.contains(".sync.") ? Sync
         : Name.contains(".popc.") ? Popc
         : Name.contains(".and.")  ? And
                                   : Or;
  Count = Name.ends_with(".count") ? Call.getArgOperand(1) : nullptr;
}

unsigned BarrierCall::getCandidates() const {
  auto *Known = dyn_cast<ConstantInt>(Number);
  return Known ? 1U << Known->getZExtValue()
               : maskTrailingOnes<unsigned>(NumBarriers);
}

Value *BarrierCall::getVote(IRBuilderBase &B) const {
  if (Kind < Popc)
    return B.getFalse();
  Value *Predicate = Call->getArgOperand(Call->arg_size() - 1);
  return Kind == And ? B.CreateNot(Predicate) : Predicate;
}

Value *BarrierCall::getResult(IRBuilderBase &B, Value *Tally) const {
  return Kind == And  ? B.CreateIsNull(Tally)
         : Kind == Or ? B.CreateIsNotNull(Tally)
                      : Tally;
}

CountedBarriers::CountedBarriers(const Module &M, ArrayRef<BarrierCall> Calls) {
  for (const Function &F : M)
    if (isKernel(F) && none_of(instructions(F), isRealCall))
      OfLeafKernels[&F] = 0;
  for (const BarrierCall &At : Calls) {
    if (!At.Count)
      continue;
    OfModule |= At.getCandidates();
    if (auto Own = OfLeafKernels.find(At.Call->getFunction());
        Own != OfLeafKernels.end())
      Own->second |= At.getCandidates();
  }
}

/// This and the next return the tally of the votes, if there are any.
static Value *meetInHardware(IRBuilderBase &B, const BarrierCall &At) {
  return At.Kind == BarrierCall::Sync
             ? callBuiltin(B, Builtin::barrier)
             : callBuiltin(B, Builtin::barrier_count, At.getVote(B));
}

static Value *meetInMemory(IRBuilderBase &B, const BarrierCall &At,
                           GlobalVariable &Words) {
  Value *Word = B.CreateInBoundsGEP(B.getInt32Ty(), &Words, At.Number);
  Value *Count = At.Count
                     ? At.Count
                     : callRoutine(B, "barrier_threads", B.getInt32Ty(), {});
  return callRoutine(B, "barrier", B.getInt32Ty(),
                     {Word, Count, B.getInt1(At.Kind != BarrierCall::Arrive),
                      B.getInt1(At.Kind >= BarrierCall::Popc), At.getVote(B)});
}

/// What is not a constant is checked when it runs.
static std::optional<std::string> findMistake(const BarrierCall &At,
                                              const Processor &CPU) {
  if (auto *Number = dyn_cast<ConstantInt>(At.Number);
      Number && Number->getZExtValue() >= NumBarriers)
    return formatv("there is no barrier {0}; they are numbered from 0 to {1}",
                   Number->getSExtValue(), NumBarriers - 1);
  if (auto *Count = dyn_cast_or_null<ConstantInt>(At.Count);
      Count && (Count->isZero() || Count->getZExtValue() % NVVMWarpSize ||
                Count->getZExtValue() > CPU.ThreadsPerBlock))
    return formatv("a barrier cannot wait for {0} threads; its count must be a "
                   "multiple of {1}, from {1} to {2}",
                   Count->getSExtValue(), NVVMWarpSize, CPU.ThreadsPerBlock);
  return std::nullopt;
}

static GlobalVariable &createWords(Module &M) {
  auto *Ty =
      FixedVectorType::get(Type::getInt32Ty(M.getContext()), NumBarriers);
  auto *Words = new GlobalVariable(
      M, Ty, /*isConstant=*/false, GlobalValue::LinkOnceODRLinkage,
      PoisonValue::get(Ty), "__mygpu_named_barriers", nullptr,
      GlobalValue::NotThreadLocal, SharedSpace);
  Words->setAlignment(Align(MaxAccessBytes));
  return *Words;
}

static void clearOnEntry(Function &Kernel, GlobalVariable &Words) {
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  B.CreateAlignedStore(Constant::getNullValue(Words.getValueType()), &Words,
                       Words.getAlign());
  fenceBarrier(*callBuiltin(B, Builtin::barrier));
}

/// \p Counted has a bit for each barrier at which a warp without a count may
/// have to meet warps that give the block's size as theirs.
static void lower(const BarrierCall &At, unsigned Counted,
                  GlobalVariable *Words) {
  IRBuilder<> B(At.Call);
  if (!isa<ConstantInt>(At.Number)) {
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        B.CreateICmpUGE(At.Number, B.getInt32(NumBarriers)), B.GetInsertPoint(),
        /*Unreachable=*/true));
    B.CreateIntrinsic(Intrinsic::trap, {});
    B.SetInsertPoint(At.Call);
  }

  Value *Tally;
  if (At.Count || !(At.getCandidates() & ~Counted)) {
    Tally = meetInMemory(B, At, *Words);
  } else if (!(At.getCandidates() & Counted)) {
    Tally = meetInHardware(B, At);
  } else {
    Value *IsCounted = B.CreateTrunc(
        B.CreateLShr(B.getInt32(Counted), At.Number), B.getInt1Ty());
    Instruction *Then, *Else;
    SplitBlockAndInsertIfThenElse(IsCounted, B.GetInsertPoint(), &Then, &Else);
    B.SetInsertPoint(Then);
    Tally = meetInMemory(B, At, *Words);
    B.SetInsertPoint(Else);
    Value *Other = meetInHardware(B, At);
    B.SetInsertPoint(At.Call);
    if (At.Kind != BarrierCall::Sync) {
      PHINode *Either = B.CreatePHI(B.getInt32Ty(), 2);
      Either->addIncoming(Tally, Then->getParent());
      Either->addIncoming(Other, Else->getParent());
      Tally = Either;
    }
  }
  replaceAndErase(*At.Call, At.getResult(B, Tally));
}

static bool isNamedBarrier(const Instruction &I) {
  const Function *Callee =
      isa<CallInst>(I) ? getCallee(cast<CallInst>(I)) : nullptr;
  return Callee && isNVVMBarrier(*Callee);
}

bool MyGPU::expandNamedBarriers(Module &M, const TargetMachine &TM) {
  SmallVector<BarrierCall> Barriers;
  for (Function &F : make_filter_range(M, isNVVMBarrier))
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Barriers.emplace_back(*Call);

  if (Barriers.empty())
    return false;
  for (const BarrierCall &At : Barriers)
    if (auto Mistake = findMistake(At, getProcessor(TM.getTargetCPU()))) {
      refuse(*At.Call, *Mistake);
      return true;
    }

  // Another object's kernel would not know to clear the words.
  const DenseSet<Function *> Named = findFunctionsThatRun(M, isNamedBarrier);
  for (Function &F : make_filter_range(M, hasUnknownCallers))
    if (Named.contains(&F)) {
      refuse(F, "other objects could call this function, but a named barrier "
                "must be in its kernel's; make it static, or link as bitcode");
      return true;
    }

  CountedBarriers Counted(M, Barriers);
  GlobalVariable *Words = Counted.any() ? &createWords(M) : nullptr;
  // Without a count, barrier 0 is __syncthreads, and always the machine's.
  for (const BarrierCall &At : Barriers)
    lower(At, Counted.seenFrom(*At.Call->getFunction()) & ~1U, Words);
  if (!Words)
    return true;

  DenseSet<Function *> Users =
      findFunctionsThatRun(M, [&](const Instruction &I) {
        return any_of(I.operands(), [&](const Value *V) {
          return V->stripInBoundsOffsets() == Words;
        });
      });
  for (Function &Kernel : make_filter_range(M, isKernel))
    if (Users.contains(&Kernel))
      clearOnEntry(Kernel, *Words);
  linkRoutines(M, TM);
  return true;
}
