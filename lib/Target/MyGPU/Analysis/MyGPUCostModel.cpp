//===-- MyGPUCostModel.cpp - How many cycles code takes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUCostModel.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUJoins.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

void Cost::add(const Cost &Other, double Times) {
  for (auto [Own, More] : zip_equal(Pipes, Other.Pipes))
    Own += More * Times;
  Port += Other.Port * Times;
  Alone += Other.Alone * Times;
}

CostModel::CostModel(MachineFunction &MF, const MachineLoopInfo &Loops)
    : MF(MF), ST(MF.getSubtarget<MyGPUSubtarget>()), Proc(ST.getProcessor()),
      Loops(Loops), MBFI(MF, MBPI, Loops) {
  // Fitted: warps start together, and a barrier in a loop keeps them together.
  const bool AreInStep = any_of(MF, [&](const MachineBasicBlock &MBB) {
    return Loops.getLoopFor(&MBB) && any_of(MBB, isBlockBarrier);
  });
  Independence = AreInStep ? 0.7 : 0.9;
}

double CostModel::getFrequency(const MachineBasicBlock &MBB) const {
  return MBFI.getBlockFreqRelativeToEntryBlock(&MBB);
}

double CostModel::getFrequency(const MachineBasicBlock &From,
                               const MachineBasicBlock &To) const {
  BranchProbability Taken = MBPI.getEdgeProbability(&From, &To);
  return getFrequency(From) * Taken.getNumerator() /
         BranchProbability::getDenominator();
}

/// Chosen: the sizes of block that programs use, as often as they use them.
static constexpr unsigned UsualSize = 256;
static constexpr unsigned LikelySizes[] = {128, 128, 128, 256, 256,
                                           256, 256, 512, 1024};

static unsigned getThreads(const Function &F) {
  return getMaxThreads(F).value_or(UsualSize);
}

unsigned CostModel::getWarps(unsigned Registers) const {
  const Function &F = MF.getFunction();
  return Proc.getResidentWarps(getThreads(F), Registers, getSharedBytes(F));
}

SmallVector<unsigned> CostModel::getLikelyWarps(unsigned Registers) const {
  const Function &F = MF.getFunction();
  if (getMaxThreads(F))
    return {getWarps(Registers)};
  return map_to_vector(LikelySizes, [&](unsigned Threads) {
    // A block that cannot be launched says that the program has smaller ones.
    unsigned Warps =
        Proc.getResidentWarps(Threads, Registers, getSharedBytes(F));
    return Warps ? Warps : getWarps(Registers);
  });
}

StringRef CostModel::getOccupancyLimit(unsigned Registers) const {
  unsigned Warps = getWarps(Registers);
  if (Warps < getWarps(ConventionRegisters))
    return "registers";
  if (Warps < Proc.getResidentWarps(getThreads(MF.getFunction()), Registers, 0))
    return "shared memory";
  return Warps < Proc.WarpsPerSM ? "the size of a block" : "the warps of an SM";
}

SmallVector<unsigned> CostModel::getBudgets() const {
  const unsigned Limit = ST.getRegisterLimit(MF.getFunction());
  if (std::optional<unsigned> Forced = ST.getForcedBudget(MF.getFunction()))
    return {std::clamp(*Forced, ConventionRegisters, Limit)};
  SmallVector<unsigned> Budgets;
  for (unsigned Budget = ConventionRegisters; Budget < Limit;
       Budget += Proc.RegisterStep)
    if (getLikelyWarps(std::min(Budget + Proc.RegisterStep, Limit)) !=
        getLikelyWarps(Budget))
      Budgets.push_back(Budget);
  Budgets.push_back(Limit);
  return Budgets;
}

CostModel::Latency CostModel::getLatency(const MachineInstr &Writer,
                                         const MachineInstr *Reader,
                                         unsigned Index) const {
  const MyGPUInstrInfo &TII = *ST.getInstrInfo();
  const int Own = TII.getTiming(Writer).Latency;
  const int Cycles =
      Reader ? TII.getReadLatency(Writer, *Reader,
                                  static_cast<int>(Index) ==
                                      MyGPUInstrInfo::getGuardIndex(*Reader))
             : Own;
  switch (getInstrClass(Writer.getDesc())) {
  case GlobalClass: {
    // Outside loops, data is most likely being read for the first time.
    const int Miss = Proc.DRAMLatency;
    return {Loops.getLoopFor(Writer.getParent()) ? Cycles : Miss, Miss};
  }
  case SharedClass:
    // A warp that is wider than the banks takes several passes, and so do those
    // ahead of it in the queue.
    return {Cycles,
            Cycles + Own * int(divideCeil(Proc.WarpSize, Proc.SharedBanks))};
  default:
    return {Cycles, Cycles};
  }
}

Cost CostModel::getCost(InstrClass Class, unsigned Reads) const {
  Cost C;
  C.Pipes[Proc.timing(Class).Unit] = Proc.timing(Class).Interval;
  // The allocator is trusted to spread the reads over the banks.
  C.Alone = C.Port = divideCeil(std::max(Reads, 1U), Proc.RegisterBanks);
  return C;
}

SmallVector<ValueID, 6> MyGPU::getBankReads(const ScalarSSA::Instr &I,
                                            const ScalarSSA::Instr *Previous) {
  auto GetSource = [](const ScalarSSA::Instr &In, unsigned Slot) {
    return ScalarSSA::findUse(In, MyGPUInstrInfo::getSlot(*In.MI, Slot));
  };
  // Reuse bits are part of the control code.
  if (I.MI->getMF()
          ->getSubtarget<MyGPUSubtarget>()
          .getProcessor()
          .HasInterlocks)
    Previous = nullptr;
  SmallVector<ValueID, 6> Reads;
  for (unsigned Slot : seq(ControlCode::NumReuseSlots)) {
    const ScalarSSA::Operand *Use = GetSource(I, Slot);
    if (!Use || Use->File != GeneralFile)
      continue;
    if (const auto *Kept = Previous ? GetSource(*Previous, Slot) : nullptr;
        Kept && Kept->Words == Use->Words)
      continue;
    for (ValueID V : Use->Words)
      if (V != Undefined && !is_contained(Reads, V))
        Reads.push_back(V);
  }
  return Reads;
}

Cost CostModel::getCost(const ScalarSSA &SSA, ArrayRef<unsigned> Order) const {
  const MyGPUInstrInfo &TII = *ST.getInstrInfo();
  Cost Total;
  DenseMap<unsigned, int> IssuedAt(Order.size());
  std::array<int, NumPipes> PipeFreeAt = {};
  const ScalarSSA::Instr *LastBankReader = nullptr;
  int Now = 0, End = 0;
  for (unsigned Index : Order) {
    const ScalarSSA::Instr &I = SSA.Instrs[Index];
    if (!I.MI || I.MI->isMetaInstruction())
      continue;
    const Timing &T = TII.getTiming(*I.MI);
    Now = std::max(Now, PipeFreeAt[T.Unit]);
    for (const ScalarSSA::Operand &Use : I.Uses) {
      for (ValueID V : Use.Words) {
        if (V == Undefined)
          continue;
        const unsigned Def = SSA.Values[V].Def;
        if (auto Issued = IssuedAt.find(Def); Issued != IssuedAt.end())
          Now = std::max(
              Now,
              Issued->second +
                  getLatency(*SSA.Instrs[Def].MI, I.MI, Use.Index).Expected);
      }
    }
    Cost Own =
        getCost(getInstrClass(I.MI->getDesc()),
                TII.readsThroughBanks(*I.MI)
                    ? getBankReads(I, std::exchange(LastBankReader, &I)).size()
                    : 0);
    Total.add(Own);
    PipeFreeAt[T.Unit] = Now + T.Interval;
    IssuedAt[Index] = Now;
    // The next instruction may well be waiting for any result, and a branch for
    // any predicate.
    for (const ScalarSSA::Operand &Def : I.Defs)
      if (any_of(Def.Words, [&](ValueID V) { return !SSA.Values[V].IsDead; }))
        End = std::max(End, Now + (Def.File == PredicateFile
                                       ? int(Proc.getGuardLatency(T))
                                       : getLatency(*I.MI, nullptr).Expected));
    Now += I.MI->isBranch() ? Proc.TakenBranchLatency : int(Own.Port);
  }
  Total.Alone = std::max(Now, End);
  return Total;
}

Cost CostModel::getCost(const ScalarSSA &SSA) const {
  Cost Total;
  for (const ScalarSSA::Block &B : SSA.Blocks)
    Total.add(getCost(SSA, to_vector(B.instrs())), getFrequency(*B.MBB));
  return Total;
}

/// A sub-core idles when all its warps are stalled at once (Chen and Aamodt, "A
/// First-Order Fine-Grained Multithreaded Throughput Model", HPCA 2009).
double CostModel::getCycles(const Cost &C, unsigned Registers) const {
  const double Busy = std::max(1.0, C.getBusy());
  const double Stalled = 1 - Busy / std::max(Busy, C.Alone);
  const SmallVector<unsigned> Likely = getLikelyWarps(Registers);
  double Sum = 0;
  for (double OfSM : Likely) {
    const double Warps = std::max(1.0, OfSM / Proc.SubCores);
    Sum += Busy / (1 - std::pow(Stalled, std::pow(Warps, Independence)));
  }
  return Sum / Likely.size();
}

void CostModel::explain(
    const char *Pass, StringRef Name,
    function_ref<void(DiagnosticInfoOptimizationBase &)> Say) const {
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    MachineOptimizationRemarkAnalysis Remark(
        Pass, Name, MF.getFunction().getSubprogram(), &MF.front());
    Say(Remark);
    return Remark;
  });
}
