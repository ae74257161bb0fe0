//===-- MyGPUReconverge.cpp - Join divergent lanes again ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A warp that has split stays split until the code says otherwise. A region
/// runs from the divergent branches that share a join to that join. This pass
/// opens a region on every way into it, with a bssy or a mask.push, and closes
/// it at its end, with a bsync or a mask.pop.
///
/// A join is an immediate post-dominator (Fung et al., "Dynamic Warp Formation
/// and Scheduling for Efficient GPU Control Flow", MICRO 2007).
///
/// Needs:  SSA form, so that uniformity is known.
/// Leaves: regions that nest, each opened once for each time that it is closed.
///         No lane held at a bsync is one that another lane waits for, except
///         on the way to a lockstep mask.
///
/// Leaving a barrier out only costs time. But code that reads the lockstep mask
/// was written for warps that always join, so there it would be wrong. On a
/// mask stack it would gain nothing: lanes that spin keep the others waiting
/// anyway. For both, mygpu-yield-spin-loops has moved the joins out of the way.
///
/// Only the linker can tell whether another object's code waits. A region that
/// calls it gets a tentative join, which the linker takes out if it does.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUJoins.h"
#include "Analysis/MyGPUUniformity.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPULockstep.h"
#include "MyGPUMachinePass.h"
#include "Utils/MyGPUPlainAssembly.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineSSAUpdater.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-reconverge"

namespace {

/// The divergent branches of each join.
using BranchMap =
    MapVector<MachineBasicBlock *, SmallVector<MachineBasicBlock *, 2>>;

class MyGPUReconverge final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUReconverge() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    requireUniformity(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }

private:
  bool run(MachineFunction &MF) override;
  bool mayWaitForOutsiders(const BlockSet &Region) const;
  bool mayDecideBranch(ArrayRef<const MachineInstr *> Sources,
                       function_ref<bool(const MachineInstr &)> Escapes,
                       const BlockSet *Within = nullptr) const;
  bool mayPoll(const MachineInstr &MI) const;
  bool branchesOnMemory(const BlockSet &Region) const;
  bool joinAfterCalls(MachineFunction &MF, const BlockSet &Lockstep,
                      const MachineUniformityInfo *Uniformity) const;
  MachineInstr &addRegion(const BlockSet &Region,
                          MachineBasicBlock &Join) const;
  bool openOutermostRegion(MachineFunction &MF) const;
  bool hasMaskStack() const { return ST->getProcessor().HasMaskStack; }
  MachineBasicBlock *gatherEdges(ArrayRef<MachineBasicBlock *> From,
                                 MachineBasicBlock &To) const;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUReconverge, "MyGPU reconverge")

/// The blocks that lanes can run from the branches of \p Join until they reach
/// it. Regions must nest, so one that holds another's join holds all of it.
static BlockSet findRegion(MachineBasicBlock *Join, const BranchMap &Branches) {
  BlockSet Region(from_range, Branches.find(Join)->second);
  // A region that only starts at another's join follows it, and holds nothing.
  SmallPtrSet<const MachineBasicBlock *, 16> Reached;
  for (unsigned I = 0; I != Region.size(); ++I) {
    for (MachineBasicBlock *Next : Region[I]->successors()) {
      if (Next == Join || !Reached.insert(Next).second)
        continue;
      Region.insert(Next);
      if (const auto *Inner = Branches.find(Next); Inner != Branches.end())
        Region.insert_range(Inner->second);
    }
  }
  return Region;
}

/// Before the region's first branch, the lanes are still together.
static bool canFollowSplit(MachineBasicBlock &MBB, const BlockSet &Region) {
  return any_of(MBB.predecessors(),
                [&](MachineBasicBlock *From) { return Region.contains(From); });
}

/// Whether lanes can come back to \p MBB without leaving \p Region.
static bool isInCycle(MachineBasicBlock *MBB, const BlockSet &Region,
                      bool IgnoreOwnLoop) {
  BlockSet Reached;
  for (MachineBasicBlock *Next : MBB->successors())
    if (Next != MBB || !IgnoreOwnLoop)
      Reached.insert(Next);
  for (unsigned I = 0; I != Reached.size() && !Reached.contains(MBB); ++I)
    if (Region.contains(Reached[I]))
      Reached.insert_range(Reached[I]->successors());
  return Reached.contains(MBB);
}

/// Whether a result of one of \p Sources can flow to a branch, or to an
/// instruction that \p Escapes. With \p Within, only its blocks count.
bool MyGPUReconverge::mayDecideBranch(
    ArrayRef<const MachineInstr *> Sources,
    function_ref<bool(const MachineInstr &)> Escapes,
    const BlockSet *Within) const {
  SmallSetVector<const MachineInstr *, 16> Dependent(from_range, Sources);
  for (unsigned I = 0; I != Dependent.size(); ++I) {
    for (const MachineOperand &Def : Dependent[I]->all_defs()) {
      if (Def.getReg().isPhysical())
        return true;
      for (MachineInstr &User : MRI->use_nodbg_instructions(Def.getReg())) {
        if (Within && !Within->contains(User.getParent()))
          continue;
        if (User.isBranch() || Escapes(User))
          return true;
        Dependent.insert(&User);
      }
    }
  }
  return false;
}

/// Whether \p MI reads what another thread may be about to write, in a way that
/// could decide a branch.
bool MyGPUReconverge::mayPoll(const MachineInstr &MI) const {
  // What is stored may be loaded again.
  auto Stores = [](const MachineInstr &User) { return User.mayStore(); };
  return MI.mayLoad() && MI.hasOrderedMemoryRef() &&
         mayDecideBranch(&MI, Stores);
}

/// If not, no store by another thread can change when lanes leave \p Region.
bool MyGPUReconverge::branchesOnMemory(const BlockSet &Region) const {
  SmallVector<const MachineInstr *> Reads;
  for (MachineBasicBlock *MBB : Region) {
    if (!canFollowSplit(*MBB, Region))
      continue;
    for (const MachineInstr &MI : *MBB) {
      if (MI.isCall())
        return true;
      if (MI.mayLoad() || MI.isInlineAsm())
        Reads.push_back(&MI);
    }
  }
  return mayDecideBranch(
      Reads, [](const MachineInstr &) { return false; }, &Region);
}

static bool callMayWait(const MachineInstr &Call) {
  return !calleeHas(Call, NeverWaitsAttr) &&
         !calleeHas(Call, WaitsOnlyElsewhereAttr);
}

static bool mayWaitElsewhere(const MachineInstr &MI) {
  return MI.isCall() && calleeHas(MI, WaitsOnlyElsewhereAttr);
}

static void markAsTentative(MachineInstr &Join) {
  MachineFunction &MF = *Join.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  // Each join has made a register, so their count tells the labels apart.
  const std::string Name =
      (TentativeJoinPrefix + Twine(MF.getFunctionNumber()) + "." +
       Twine(MRI.getNumVirtRegs()))
          .str();
  Join.setPreInstrSymbol(MF, MF.getContext().getOrCreateSymbol(Name));

  SmallSetVector<Register, 4> Masks;
  Masks.insert(Join.getOperand(0).getReg());
  for (unsigned I = 0; I != Masks.size(); ++I) {
    MachineInstr &Def = *MRI.getVRegDef(Masks[I]);
    if (Def.getOpcode() == BSSY)
      Def.setPreInstrSymbol(
          MF, MF.getContext().getOrCreateSymbol(Name + "." + Twine(I)));
    else
      for (const MachineOperand &Source : Def.all_uses())
        Masks.insert(Source.getReg());
  }
}

/// Lanes at the join would wait for ever for these:
///
///   while (atomicCAS(lock, 0, 1)) {}   // The winner is held after the loop,
///   unlock(lock);                      // and the others spin.
bool MyGPUReconverge::mayWaitForOutsiders(const BlockSet &Region) const {
  bool Polls = false;
  for (MachineBasicBlock *MBB : Region) {
    if (!canFollowSplit(*MBB, Region))
      continue;
    for (const MachineInstr &MI : *MBB) {
      if (isPlainAssembly(MI))
        continue;
      if (MI.isInlineAsm() ? MI.isConvergent() || MI.hasUnmodeledSideEffects()
          : MI.isCall() ? callMayWait(MI)
                        : waitsForLanes(MI.getDesc()) &&
                              MI.getOpcode() != BSYNC && !takesLockstepMask(MI))
        return true;
      bool IsLockFree = MI.hasOneMemOperand() &&
                        MI.memoperands().front()->getFlags() & MOLockFreeRetry;
      Polls = Polls || (!MI.isCall() && mayPoll(MI) &&
                        isInCycle(MBB, Region, IsLockFree));
    }
  }
  return Polls && branchesOnMemory(Region);
}

static bool holds(const BlockSet &Region,
                  function_ref<bool(const MachineInstr &)> Wanted) {
  return any_of(Region, [&](MachineBasicBlock *MBB) {
    return canFollowSplit(*MBB, Region) && any_of(*MBB, Wanted);
  });
}

/// Leads the edges from \p From to \p To through a new block.
MachineBasicBlock *
MyGPUReconverge::gatherEdges(ArrayRef<MachineBasicBlock *> From,
                             MachineBasicBlock &To) const {
  MachineFunction &MF = *To.getParent();
  // The last block never falls through, so this disturbs no other.
  MachineBasicBlock *Gather = MF.CreateMachineBasicBlock();
  MF.push_back(Gather);
  for (MachineBasicBlock *MBB : From) {
    if (MBB->getFallThrough(/*JumpToFallThrough=*/false) == &To)
      TII->insertUnconditionalBranch(*MBB, &To, MBB->findBranchDebugLoc());
    MBB->ReplaceUsesOfBlockWith(&To, Gather);
  }

  for (MachineInstr &Phi : To.phis()) {
    Register Value = MRI->cloneVirtualRegister(Phi.getOperand(0).getReg());
    MachineInstrBuilder Part =
        BuildMI(Gather, Phi.getDebugLoc(), TII->get(TargetOpcode::PHI), Value);
    for (unsigned I = Phi.getNumOperands() - 1; I != 0; I -= 2) {
      if (!is_contained(From, Phi.getOperand(I).getMBB()))
        continue;
      Part.add({Phi.getOperand(I - 1), Phi.getOperand(I)});
      Phi.removeOperand(I);
      Phi.removeOperand(I - 1);
    }
    MachineInstrBuilder(MF, Phi).addReg(Value).addMBB(Gather);
  }
  TII->insertUnconditionalBranch(*Gather, &To, DebugLoc());
  Gather->addSuccessor(&To);
  return Gather;
}

MachineInstr &MyGPUReconverge::addRegion(const BlockSet &Region,
                                         MachineBasicBlock &Join) const {
  auto Predecessors = [&](MachineBasicBlock &MBB, bool Inside) {
    return filter_to_vector(MBB.predecessors(), [&](MachineBasicBlock *From) {
      return Region.contains(From) == Inside;
    });
  };

  // Lanes that come from elsewhere have not opened the region.
  MachineBasicBlock *End = &Join;
  if (!Predecessors(Join, /*Inside=*/false).empty())
    End = gatherEdges(Predecessors(Join, /*Inside=*/true), Join);

  SmallVector<MachineBasicBlock *, 2> Starts;
  for (MachineBasicBlock *MBB : Region) {
    SmallVector<MachineBasicBlock *> Outside = Predecessors(*MBB, false);
    // Lanes that enter at an exit never come to the join.
    if ((Outside.empty() && !MBB->isEntryBlock()) || MBB->succ_empty())
      continue;
    // It opens where only lanes that are entering will pass.
    MachineBasicBlock *Start = MBB;
    if (Outside.size() != MBB->pred_size())
      Start = Outside.size() == 1 && Outside.front()->succ_size() == 1 &&
                      Outside.front() != End
                  ? Outside.front()
                  : gatherEdges(Outside, *MBB);
    Starts.push_back(Start);
  }

  MachineBasicBlock::iterator At = End->getFirstNonPHI();
  if (hasMaskStack()) {
    MachineInstr *Pop =
        TII->build(*End, At, End->findDebugLoc(At), MASK_POP, {}, {});
    for (MachineBasicBlock *Start : Starts)
      TII->build(*Start, Start->getFirstTerminator(),
                 Start->findBranchDebugLoc(), MASK_PUSH, {}, {});
    return *Pop;
  }

  MachineSSAUpdater Barrier(*Join.getParent());
  for (MachineBasicBlock *Start : Starts) {
    Register Mask = MRI->createVirtualRegister(&BarrierRegClass);
    TII->build(*Start, Start->getFirstTerminator(), Start->findBranchDebugLoc(),
               BSSY, {Mask}, {});
    if (Start == Starts.front())
      Barrier.Initialize(Mask);
    Barrier.AddAvailableValue(Start, Mask);
  }
  Register Mask = Barrier.GetValueInMiddleOfBlock(End);
  At = End->getFirstNonPHI();
  return *TII->build(*End, At, End->findDebugLoc(At), BSYNC, {}, {use(Mask)});
}

/// Lanes may disagree only inside a region. This one, which is never closed,
/// serves the branches that have no join, and those on a value that was never
/// set, which only seem uniform. A device function has its caller's.
bool MyGPUReconverge::openOutermostRegion(MachineFunction &MF) const {
  if (!isKernel(MF.getFunction()) ||
      none_of(MF,
              [](const MachineBasicBlock &MBB) { return MBB.succ_size() > 1; }))
    return false;
  TII->build(MF.front(), MF.front().begin(), DebugLoc(), MASK_PUSH, {}, {});
  return true;
}

/// An indirect call is a region of its own: lanes that go to different callees
/// come back one group at a time. Before a lockstep mask any call is, since its
/// callee may have left a barrier out, and on a mask stack every call is.
bool MyGPUReconverge::joinAfterCalls(
    MachineFunction &MF, const BlockSet &Lockstep,
    const MachineUniformityInfo *Uniformity) const {
  auto Splits = [&](const MachineInstr &Call) {
    return Call.getOpcode() == CALL_REGISTER && !callMayWait(Call) &&
           (!Uniformity || Uniformity->isDivergentUse(Call.getOperand(0)));
  };
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &Call : MBB) {
      if (!Call.isCall())
        continue;
      const bool MustJoin = hasMaskStack() || precedesLockstep(Call, Lockstep);
      if (!MustJoin && !Splits(Call))
        continue;
      if (MachineInstr *Join = joinAfterCall(Call);
          Join && !MustJoin && mayWaitElsewhere(Call))
        markAsTentative(*Join);
      Changed = true;
    }
  }
  return Changed;
}

bool MyGPUReconverge::run(MachineFunction &MF) {
  std::optional<MachineUniformityInfo> Uniformity = findUniformity(MF, *this);
  Joins AllJoins(MF);
  BranchMap Branches;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
    if (!Uniformity || Uniformity->hasDivergentTerminator(*MBB))
      if (MachineBasicBlock *Join = AllJoins.getJoin(*MBB))
        Branches[Join].push_back(MBB);

  BlockSet Lockstep = findLockstepBlocks(MF);
  bool Changed =
      joinAfterCalls(MF, Lockstep, Uniformity ? &*Uniformity : nullptr);
  for (MachineBasicBlock *Join : Branches.keys()) {
    BlockSet Region = findRegion(Join, Branches);
    if (!hasMaskStack() &&
        (Lockstep.contains(Join) ? holds(Region, isBlockBarrier)
                                 : mayWaitForOutsiders(Region)))
      continue;
    MachineInstr &Sync = addRegion(Region, *Join);
    if (!hasMaskStack() && !Lockstep.contains(Join) &&
        holds(Region, mayWaitElsewhere))
      markAsTentative(Sync);
    Changed = true;
  }
  if (hasMaskStack())
    Changed |= openOutermostRegion(MF);
  return lowerLockstepMasks(MF) || Changed;
}
