//===-- PathExplorer.cpp - Everywhere that a warp can still go ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PathExplorer.h"
#include "../Program.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

SmallVector<HeldLanes> mygpu::sim::findHeldLanes(const Warp &W) {
  SmallVector<HeldLanes> Held;
  for (const Waiter &Part : W.Lanes.waiters())
    Held.push_back({Part, 0, &Part});
  for (size_t Depth = W.Regions.regions().size(); Depth; --Depth) {
    for (const Group &Part : reverse(W.Regions.waitingIn(Depth - 1)))
      Held.push_back({Part, Depth});
    if (Group Arrived = W.Regions.regions()[Depth - 1].Arrived; Arrived.Lanes)
      Held.push_back({Arrived, Depth});
  }
  return Held;
}

PathExplorer::Node &PathExplorer::reach(const Place &To, const Forecast &State,
                                        LaneMask Lanes) {
  Node &Reached = Nodes.try_emplace(To, Node{To}).first->second;
  if (Values.merge(Reached.State, State, Lanes))
    Stale.insert(&Reached);
  return Reached;
}

void PathExplorer::release(function_ref<bool(const HeldLanes &)> IsFreed) {
  for (const HeldLanes &Part : make_filter_range(Held, IsFreed))
    reach({Part.At, Part.Depth}, {}, Part.Lanes);
  erase_if(Held, IsFreed);
}

bool PathExplorer::proveEndless(unsigned MaxSteps) {
  StepsLeft = MaxSteps;
  for (const Group &Part : W.Lanes.ready())
    reach({Part.At, 0}, {}, Part.Lanes);
  const Group &Running = W.Lanes.running();
  Root = &reach({Running.At, W.Regions.regions().size()}, {}, Running.Lanes);
  while (!Stale.empty())
    if (!walk(*Stale.pop_back_val()))
      return false;
  return true;
}

/// Returns false if a lane may get away.
bool PathExplorer::walk(Node &From) {
  using namespace MyGPU;
  Forecast State = From.State;
  for (Place Here = From.Start; StepsLeft; ++Here.At) {
    --StepsLeft;
    const Instruction &I = *Here.At;
    Forecaster::Outcomes Guard = Values.guardOf(State, I);
    if (!Guard.True)
      continue;
    if (!I.isValid() || !Setup.hasResourcesFor(I) ||
        is_contained({EXIT, TRAP, BAR_SYNC, BAR_COUNT}, I.Opcode))
      return false;
    release([&](const HeldLanes &Part) {
      return Part.Waiting ? Part.Waiting->meetsAt(I)
                          : I.Opcode == MASK_POP && Part.Depth == Here.Depth;
    });

    if (is_contained({BRA, CALL, CALL_INDIRECT, RET, MASK_PUSH, MASK_POP},
                     I.Opcode)) {
      Place Next = Here;
      ++Next.At;
      if (Guard.False)
        From.Exits[&reach(Next, State, Guard.False)] = &I;
      return transfer(From, std::move(Here), State, Guard.True);
    }
    if (!Values.apply(State, I, Guard))
      return false;
  }
  return false;
}

/// Null unless \p Lanes all have one target that is known.
const Instruction *PathExplorer::targetOf(const Instruction &I,
                                          const Forecast &State,
                                          LaneMask Lanes) const {
  const Operand &Target = I.Sources[0];
  if (I.Opcode == MyGPU::BRA || I.Opcode == MyGPU::CALL)
    return Setup.Code.atAddress(I.Address + Target.Value);
  if (Target.Kind != Operand::PerThread)
    return nullptr;
  Cell Address = Values.read(State, Target.Index - Warp::FirstGeneralRow);
  if ((lanesLikeFirst(Address.Values.data(), Lanes) & Address.Known) != Lanes)
    return nullptr;
  return Setup.Code.atAddress(Address.Values[firstLane(Lanes)]);
}

/// Takes \p Lanes through an instruction that changes their place. Returns
/// false if it faults, or if its target is not known.
bool PathExplorer::transfer(Node &From, Place Here, Forecast &State,
                            LaneMask Lanes) {
  using namespace MyGPU;
  const Instruction &I = *Here.At++;
  if (I.Opcode == MASK_PUSH) {
    if (Here.Depth++ == Setup.Entry.Descriptor.MaskStackDepth)
      return false;
  } else if (I.Opcode == MASK_POP) {
    if (Here.Depth-- == 0)
      return false;
  } else {
    Here.At = targetOf(I, State, Lanes);
    if (!Here.At)
      return false;
  }

  if (I.Opcode == CALL || I.Opcode == CALL_INDIRECT) {
    Here.Calls.push_back(&I);
    Cell Link = {{}, AllLanes};
    Link.Values.fill(I.Address + InstructionBytes);
    I.Writes.forEach([&](unsigned N) { Values.write(State, N, Link, Lanes); });
  } else if (I.Opcode == RET && Here.Calls.empty()) {
    ++Here.NumReturns;
  } else if (I.Opcode == RET) {
    Here.Calls.pop_back();
  }
  From.Exits[&reach(Here, State, Lanes)] = &I;
  return true;
}

Violation PathExplorer::blameLoop(const Twine &Cause) const {
  auto ReachedFrom = [](const Node *First) {
    SetVector<const Node *> Reached;
    Reached.insert(First);
    for (size_t I = 0; I != Reached.size(); ++I)
      Reached.insert_range(make_first_range(Reached[I]->Exits));
    return Reached;
  };
  // The fewest nodes that nothing leads out of are a loop, with those inside
  // it.
  SetVector<const Node *> Loop = ReachedFrom(Root);
  for (const Node *Each : ReachedFrom(Root))
    if (SetVector<const Node *> Rest = ReachedFrom(Each);
        Rest.size() < Loop.size())
      Loop = std::move(Rest);

  // Its own branch is the longest backward one, in the outermost function.
  auto Rank = [](const Node *To, const Instruction *By) {
    return std::tuple(By->Opcode != MyGPU::BRA || To->Start.At > By,
                      To->Start.Calls.size(), To->Start.At - By);
  };
  auto [Head, Branch] = Loop.front()->Exits.front();
  for (const Node *Each : Loop)
    for (auto [To, By] : Each->Exits)
      if (Rank(To, By) < Rank(Head, Branch))
        std::tie(Head, Branch) = std::pair(To, By);

  Violation Found(W, *Branch, firstLane(Head->State.Lanes), Cause);
  SmallVector<const Instruction *> Callers(reverse(Head->Start.Calls));
  append_range(Callers, drop_begin(Found.Callers,
                                   std::min<size_t>(Head->Start.NumReturns,
                                                    Found.Callers.size())));
  Found.Callers = std::move(Callers);
  return Found;
}
