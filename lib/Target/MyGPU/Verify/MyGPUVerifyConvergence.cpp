//===-- MyGPUVerifyConvergence.cpp - Check barriers and uniform writes ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pairs each join with the instructions that open its region, checks that
/// regions nest and that no bsync holds a lane which others wait for, and
/// checks that the warp is converged wherever it writes a uniform register.
///
/// Needs:  finished code.
/// Leaves: it as it is.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUJoins.h"
#include "MyGPUDivergence.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMaskStack.h"
#include "MyGPUVerifier.h"
#include "Utils/MyGPUPlainAssembly.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-verify-convergence"

namespace {

using InstrPair = std::pair<const MachineInstr *, const MachineInstr *>;

class MyGPUVerifyConvergence final : public MyGPUVerifier {
public:
  static char ID;
  MyGPUVerifyConvergence() : MyGPUVerifier(ID) {}

private:
  void verify(const MachineFunction &MF) override;
  void pairBarriers(const ValueTrace &Trace);
  void checkMaskStack(const MachineFunction &MF);
  void checkWaysIn(const MachineInstr &Sync);
  void checkRegion(const MachineInstr &Sync, const Divergence &Lanes);
  bool checkInRegion(const MachineInstr &MI, const MachineInstr &Set,
                     const MachineInstr *Split);

  BarrierPairs SetsOf;
  DenseMap<const MachineInstr *, const MachineInstr *> SyncOf;
  /// Pairs of bsync instructions, A and B: A's region holds B; and, after a
  /// split, A's region holds a bssy of B's.
  SmallVector<InstrPair> HoldsSync;
  DenseMap<InstrPair, const MachineInstr *> HoldsSet;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUVerifyConvergence, "MyGPU convergence verifier")

void MyGPUVerifyConvergence::pairBarriers(const ValueTrace &Trace) {
  // Everything but a bssy is named alike, so that the sets stay small.
  constexpr unsigned Other = ~0U;
  auto Name = [&](ValueTrace::ValueID ID) {
    const MachineInstr *MI = Trace.getWriter(ID);
    return MI && MI->getOpcode() == BSSY ? ID : Other;
  };
  std::vector<ValueTrace::Origins> Origins = Trace.findOrigins(Name, ~0U);

  for (const ValueTrace::Step &S : Trace.Steps) {
    const MachineInstr &Sync = *S.MI;
    if (is_contained({BSSY, BSYNC}, Sync.getOpcode()) &&
        TII->isPredicated(Sync))
      return report("a guard lets lanes skip a barrier", &Sync, Sync);
    if (Sync.getOpcode() != BSYNC)
      continue;
    ValueTrace::ValueID Barrier = S.Reads.front().Seen;
    if (Origins[Barrier].back() == Other) {
      auto Culprit = [&](ValueTrace::ValueID ID) {
        return Name(ID) == Other ? ID + 1 : 0;
      };
      return report(
          "a barrier may come from no bssy",
          Trace.getWriter(Trace.findOrigins(Culprit, 1)[Barrier][0] - 1), Sync);
    }
    for (ValueTrace::ValueID ID : Origins[Barrier]) {
      const MachineInstr *Set = Trace.getWriter(ID);
      if (!SyncOf.try_emplace(Set, &Sync).second)
        return report("one bssy has two bsync instructions", Set, Sync);
      SetsOf[&Sync].push_back(Set);
    }
  }
}

void MyGPUVerifyConvergence::checkMaskStack(const MachineFunction &MF) {
  const MaskStack Regions(MF);
  for (const MachineBasicBlock &MBB : MF) {
    std::optional<int> Depth = Regions.getDepth(MBB);
    if (!Depth)
      continue;
    auto Reach = [&](const MachineBasicBlock *Next, const MachineInstr &From) {
      // Lanes may leave the kernel from any depth.
      if (Next && Regions.getDepth(*Next) != Depth &&
          (!Next->succ_empty() || any_of(*Next, [](const MachineInstr &MI) {
            return MI.getOpcode() == RET || isJoin(MI);
          })))
        report("paths meet with different regions open", &From, From);
    };
    for (const MachineInstr &MI : MBB) {
      *Depth += MaskStack::getChange(MI);
      bool IsGuarded = TII->isPredicated(MI);
      if (IsGuarded &&
          (MaskStack::getChange(MI) || MI.isCall() || MI.getOpcode() == RET))
        report("lanes may disagree on a guard that must hold for all", &MI, MI);
      else if (*Depth < 0)
        report("a mask.pop may have no region to close", nullptr, MI);
      else if (*Depth && MI.getOpcode() == RET)
        report("lanes may return with a region open", nullptr, MI);
      else if (!*Depth && isKernel(MF.getFunction()) &&
               (MI.isCall() || (MI.isBranch() && IsGuarded)))
        report("lanes may disagree outside a region", nullptr, MI);
      Reach(getBranchTarget(MI), MI);
      if (HasFailed)
        return;
    }
    if (!MBB.empty())
      Reach(getBlockBelow(MBB), MBB.back());
  }

  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &Pop : make_filter_range(MBB, isJoin))
      for (const MachineInstr *Push : MaskStack::findPushes(Pop)) {
        if (SyncOf.try_emplace(Push, &Pop).first->second != &Pop)
          return report("one mask.push has two mask.pop instructions", Push,
                        Pop);
        SetsOf[&Pop].push_back(Push);
      }
}

/// Every way to \p Sync has a bssy, but a loop could still use one twice.
void MyGPUVerifyConvergence::checkWaysIn(const MachineInstr &Sync) {
  SmallPtrSet<const MachineBasicBlock *, 16> Seen;
  SmallVector<const MachineBasicBlock *> Work;
  auto Walk = [&](const MachineBasicBlock &MBB,
                  MachineBasicBlock::const_iterator End) {
    for (const MachineInstr &MI : reverse(make_range(MBB.begin(), End))) {
      if (SyncOf.lookup(&MI) == &Sync)
        return;
      if (&MI == &Sync)
        return report("a bsync may run twice for one bssy",
                      SetsOf[&Sync].front(), Sync);
    }
    for (const MachineBasicBlock *From : MBB.predecessors())
      if (Seen.insert(From).second)
        Work.push_back(From);
  };
  Walk(*Sync.getParent(), Sync);
  while (!Work.empty()) {
    const MachineBasicBlock *MBB = Work.pop_back_val();
    Walk(*MBB, MBB->end());
  }
}

static bool mayWait(const MachineInstr &MI, const MachineInstr &Sync) {
  // Such code expects that the lanes which a bsync holds take no part.
  if (MI.getMF()->getFunction().hasFnAttribute(LockstepAttr))
    return isBlockBarrier(MI);
  if (MI.isInlineAsm())
    return MI.isConvergent() && !isPlainAssembly(MI);
  if (!MI.isCall())
    return waitsForLanes(MI.getDesc());
  // The caller's attribute covers whatever it calls indirectly.
  const MachineOperand &Target = MI.getOperand(1);
  const Function *F = Target.isGlobal() ? dyn_cast<Function>(Target.getGlobal())
                                        : &MI.getMF()->getFunction();
  // The linker answers for a join that has a label.
  return !F || !(F->hasFnAttribute(NeverWaitsAttr) ||
                 (F->hasFnAttribute(WaitsOnlyElsewhereAttr) &&
                  Sync.getPreInstrSymbol()));
}

/// Checks \p MI, which lanes reach from \p Set, and may have parted on the way
/// at \p Split. Returns whether the region goes on.
bool MyGPUVerifyConvergence::checkInRegion(const MachineInstr &MI,
                                           const MachineInstr &Set,
                                           const MachineInstr *Split) {
  const MachineInstr *Sync = SyncOf.lookup(&Set);
  if (&MI == Sync)
    return false;
  if (const MachineInstr *Other = SyncOf.lookup(&MI)) {
    if (Other == Sync)
      report("a bssy may run twice for one bsync", &Set, MI);
    else if (Split)
      HoldsSet.try_emplace({Sync, Other}, &MI);
  } else if (MI.getOpcode() == BSYNC) {
    HoldsSync.emplace_back(Sync, &MI);
  } else if (MI.getOpcode() == RET) {
    report("lanes may return while others wait at a bsync", &Set, MI);
  } else if (Split && mayWait(MI, *Sync)) {
    report("lanes may wait for others that a bsync holds", Split, MI);
  }
  return !HasFailed;
}

void MyGPUVerifyConvergence::checkRegion(const MachineInstr &Sync,
                                         const Divergence &Lanes) {
  struct Visit {
    const MachineBasicBlock *MBB;
    MachineBasicBlock::const_iterator Start;
    const MachineInstr *Set, *Split;
  };
  SmallVector<Visit> Work;
  for (const MachineInstr *Set : SetsOf[&Sync])
    Work.push_back({Set->getParent(), std::next(Set->getIterator()), Set, {}});

  DenseSet<std::pair<const MachineBasicBlock *, unsigned>> Seen;
  auto Walk = [&](Visit V) {
    auto Enter = [&](const MachineBasicBlock *Next) {
      if (Next && Seen.insert({Next, V.Split != nullptr}).second)
        Work.push_back({Next, Next->begin(), V.Set, V.Split});
    };
    for (const MachineInstr &MI : make_range(V.Start, V.MBB->end())) {
      if (!checkInRegion(MI, *V.Set, V.Split))
        return;
      if (!V.Split && Lanes.maySplit(MI))
        V.Split = &MI;
      Enter(getBranchTarget(MI));
    }
    Enter(getBlockBelow(*V.MBB));
  };
  while (!Work.empty())
    Walk(Work.pop_back_val());
}

/// Traces \p MF, seeing through predicates that are kept in registers. A `sel`
/// of 1 and 0 only moves a truth value, and so does a test of its result.
static ValueTrace traceThroughPredicates(const MachineFunction &MF) {
  ValueTrace Plain(MF, [](const MachineInstr &) { return true; });
  auto MakesTruthValue = [](const MachineInstr &MI) {
    return MI.getOpcode() == SEL && MI.getOperand(1).isImm() &&
           MI.getOperand(1).getImm() == 1 && MI.getOperand(2).isReg() &&
           MI.getOperand(2).getReg() == RZ &&
           !MI.getMF()->getSubtarget().getInstrInfo()->isPredicated(MI);
  };
  auto MayBeOther = [&](ValueTrace::ValueID ID) -> unsigned {
    if (const MachineInstr *Writer = Plain.getWriter(ID))
      return !MakesTruthValue(*Writer);
    return !is_contained(
        {ValueTrace::Value::Undefined, ValueTrace::Value::Entry},
        Plain.Values[ID].Kind);
  };
  std::vector<ValueTrace::Origins> Origins = Plain.findOrigins(MayBeOther, 1);

  SmallPtrSet<const MachineInstr *, 16> Moves;
  for (const ValueTrace::Step &S : Plain.Steps) {
    auto HoldsTruthValue = [&](const ValueTrace::Read &R) {
      return R.At.Kind == Port::Use && R.At.Index == 0 &&
             Origins[R.Seen].back() == 0;
    };
    if (MakesTruthValue(*S.MI) ||
        (S.MI->getOpcode() == ISETP_NE && any_of(S.Reads, HoldsTruthValue)))
      Moves.insert(S.MI);
  }
  if (Moves.empty())
    return Plain;
  return {MF, [&](const MachineInstr &MI) { return !Moves.contains(&MI); }};
}

void MyGPUVerifyConvergence::verify(const MachineFunction &MF) {
  SetsOf.clear();
  SyncOf.clear();
  HoldsSync.clear();
  HoldsSet.clear();

  const ValueTrace Trace = traceThroughPredicates(MF);
  const bool HasMaskStack = ST->getProcessor().HasMaskStack;
  if (HasMaskStack)
    checkMaskStack(MF);
  else
    pairBarriers(Trace);
  if (HasFailed)
    return;

  const Divergence Lanes(MF, Trace, SetsOf);
  if (!HasMaskStack) {
    for (const MachineInstr *Sync : make_first_range(SetsOf)) {
      checkWaysIn(*Sync);
      checkRegion(*Sync, Lanes);
    }
  }
  for (auto [Outer, Inner] : HoldsSync)
    if (const MachineInstr *Set = HoldsSet.lookup({Inner, Outer}))
      report("a region outlasts the one that it starts in", Set, *Inner);

  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      for (const MachineOperand &MO : MI.all_defs())
        if (!MI.isMetaInstruction() && !MI.isCall() &&
            isUniformRegister(*TRI, MO.getReg()) &&
            !TRI->isConstantPhysReg(MO.getReg()) && Lanes.mayBeSplitAt(MI))
          report(getRegisterName(MO.getReg()) +
                     " is written where the warp may be split",
                 Lanes.getSplit(MI), MI);
}
