//===-- MyGPUJoins.cpp - Where divergent lanes meet again -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUJoins.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

bool MyGPU::onlyExits(const MachineBasicBlock &MBB) {
  return MBB.succ_empty() && all_of(MBB, [](const MachineInstr &MI) {
           return MI.isMetaInstruction() || MI.getOpcode() == EXIT;
         });
}

bool MyGPU::isJoin(const MachineInstr &MI) {
  return is_contained({BSYNC, MASK_POP}, MI.getOpcode());
}

static bool hasMaskStack(const MachineFunction &MF) {
  return MF.getSubtarget<MyGPUSubtarget>().getProcessor().HasMaskStack;
}

/// On a mask stack nothing waits for lanes that have yet to leave, so a
/// function whose lanes meet must have them go first.
static bool mustSeeLeaversOut(const MachineFunction &MF) {
  return hasMaskStack(MF) && MF.getFunction().hasFnAttribute(LockstepAttr);
}

bool MyGPU::isBlockBarrier(const MachineInstr &MI) {
  return is_contained({BAR_SYNC, BAR_JOIN, BAR_COUNT}, MI.getOpcode());
}

MachineInstr *MyGPU::joinAfterCall(MachineInstr &Call) {
  MachineBasicBlock &MBB = *Call.getParent();
  MachineFunction &MF = *MBB.getParent();
  const MyGPUInstrInfo &TII = *MF.getSubtarget<MyGPUSubtarget>().getInstrInfo();
  MachineBasicBlock::iterator Start = Call, End = Call;
  while (!TII.isFrameSetup(*Start))
    --Start;
  while (!TII.isFrameInstr(*End))
    ++End;
  ++End;
  if (End != MBB.end() && isJoin(*End))
    return nullptr;
  if (hasMaskStack(MF)) {
    TII.build(MBB, Start, Call.getDebugLoc(), MASK_PUSH, {}, {});
    return TII.build(MBB, End, Call.getDebugLoc(), MASK_POP, {}, {});
  }
  Register Mask = MF.getRegInfo().createVirtualRegister(&BarrierRegClass);
  TII.build(MBB, Start, Call.getDebugLoc(), BSSY, {Mask}, {});
  return TII.build(MBB, End, Call.getDebugLoc(), BSYNC, {}, {use(Mask)});
}

namespace {

/// The control-flow graph without its leaving edges, and with one root that
/// stands for every way out. Nodes are block numbers.
class PrunedCFG {
public:
  explicit PrunedCFG(MachineFunction &MF);

  /// The immediate post-dominator of each node.
  SmallVector<unsigned> findPostDominators() const;

  bool isFork(unsigned Node) const { return Successors[Node].size() > 1; }

  const unsigned Root;

private:
  void addEdge(unsigned From, unsigned To);
  SmallVector<unsigned> getBackwardPostOrder() const;

  SmallVector<SmallVector<unsigned, 2>> Successors, Predecessors;
  BitVector ReachesRoot;
};

} // namespace

void PrunedCFG::addEdge(unsigned From, unsigned To) {
  Successors[From].push_back(To);
  Predecessors[To].push_back(From);
  if (!ReachesRoot[To])
    return;
  for (SmallVector<unsigned> Work = {From}; !Work.empty();) {
    unsigned Node = Work.pop_back_val();
    if (!ReachesRoot[Node]) {
      ReachesRoot.set(Node);
      Work.append(Predecessors[Node]);
    }
  }
}

PrunedCFG::PrunedCFG(MachineFunction &MF)
    : Root(MF.getNumBlockIDs()), Successors(Root + 1), Predecessors(Root + 1),
      ReachesRoot(Root + 1) {
  ReachesRoot.set(Root);
  SmallVector<MachineBasicBlock *> Blocks(post_order(&MF));

  // An edge leaves if, beyond it, lanes meet nobody before they retire.
  BitVector Leaves(Root);
  auto IsLeaving = [&](MachineBasicBlock *To) {
    return Leaves[To->getNumber()];
  };
  for (MachineBasicBlock *MBB : Blocks) {
    bool Returns = !MBB->empty() && MBB->back().getOpcode() == RET;
    bool Traps = MBB->succ_empty() && !MBB->isReturnBlock();
    bool Meets =
        mustSeeLeaversOut(MF) && any_of(*MBB, [](const MachineInstr &MI) {
          return MI.isConvergent() || MI.isCall();
        });
    Leaves[MBB->getNumber()] = onlyExits(*MBB) || Traps ||
                               (!Returns && !Meets && MBB->pred_size() == 1 &&
                                all_of(MBB->successors(), IsLeaving));
  }

  for (MachineBasicBlock *MBB : Blocks) {
    for (MachineBasicBlock *To : MBB->successors())
      if (!IsLeaving(To))
        addEdge(MBB->getNumber(), To->getNumber());
    if (Successors[MBB->getNumber()].empty())
      addEdge(MBB->getNumber(), Root);
  }

  // A loop needs some way out. Its last one is then the way that lanes stay on.
  for (MachineBasicBlock *MBB : Blocks) {
    auto *Exit = find_if(MBB->successors(), IsLeaving);
    if (!ReachesRoot[MBB->getNumber()] && Exit != MBB->succ_end())
      addEdge(MBB->getNumber(), (*Exit)->getNumber());
  }
  for (MachineBasicBlock *MBB : Blocks)
    if (!ReachesRoot[MBB->getNumber()])
      addEdge(MBB->getNumber(), Root);
}

SmallVector<unsigned> PrunedCFG::getBackwardPostOrder() const {
  SmallVector<unsigned> Order;
  BitVector Seen(Root + 1);
  SmallVector<std::pair<unsigned, unsigned>> Stack = {{Root, 0}};
  while (!Stack.empty()) {
    auto &[Node, Next] = Stack.back();
    if (Next == Predecessors[Node].size()) {
      Order.push_back(Stack.pop_back_val().first);
    } else if (unsigned From = Predecessors[Node][Next++]; !Seen[From]) {
      Seen.set(From);
      Stack.emplace_back(From, 0);
    }
  }
  return Order;
}

// Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm", 2001.
// LLVM's own trees take no graph but a function's.
SmallVector<unsigned> PrunedCFG::findPostDominators() const {
  constexpr unsigned Unknown = ~0U;
  SmallVector<unsigned> Order = getBackwardPostOrder();
  SmallVector<unsigned> Rank(Root + 1), Parent(Root + 1, Unknown);
  for (auto [I, Node] : enumerate(Order))
    Rank[Node] = I;
  Parent[Root] = Root;

  auto Meet = [&](unsigned A, unsigned B) {
    while (A != B) {
      unsigned &Deeper = Rank[A] < Rank[B] ? A : B;
      Deeper = Parent[Deeper];
    }
    return A;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Node : drop_begin(reverse(Order))) {
      unsigned Common = Unknown;
      for (unsigned To : Successors[Node])
        if (Parent[To] != Unknown)
          Common = Common == Unknown ? To : Meet(Common, To);
      Changed |= std::exchange(Parent[Node], Common) != Common;
    }
  }
  return Parent;
}

Joins::Joins(MachineFunction &MF) : JoinOf(MF.getNumBlockIDs()) {
  PrunedCFG Graph(MF);
  SmallVector<unsigned> Parent = Graph.findPostDominators();
  for (MachineBasicBlock &MBB : MF) {
    if (Parent[MBB.getNumber()] >= Graph.Root)
      continue;
    MachineBasicBlock *Join = MF.getBlockNumbered(Parent[MBB.getNumber()]);
    bool HasLeavers = mustSeeLeaversOut(MF) && MBB.succ_size() > 1 &&
                      none_of(make_pointee_range(MBB.successors()), onlyExits);
    // Any region may leave for a trap, which so cannot close one on a stack.
    bool IsTrap = Join->succ_empty() && !Join->isReturnBlock();
    if ((Graph.isFork(MBB.getNumber()) || HasLeavers) && !onlyExits(*Join) &&
        !(IsTrap && hasMaskStack(MF)))
      JoinOf[MBB.getNumber()] = Join;
  }
}

MachineBasicBlock *Joins::getJoin(const MachineBasicBlock &MBB) const {
  return JoinOf[MBB.getNumber()];
}
