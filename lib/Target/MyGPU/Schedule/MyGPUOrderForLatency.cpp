//===-- MyGPUOrderForLatency.cpp - Hide latency within a budget -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A list scheduler that cannot paint itself into a corner. At every step, what
/// is left could still follow in the base order without passing the limit, and
/// an instruction may jump the queue only if that stays so.
///
/// Each instruction has a deadline: when it must issue for the base order to
/// run with no stall. A load's deadline is its latency ahead of its first use,
/// and so loads rise as far as they need to, the most urgent first.
///
//===----------------------------------------------------------------------===//

#include "MyGPUOrders.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

class LatencyScheduler {
public:
  LatencyScheduler(const Region &R, const Order &Base, Pressure Limit);
  TimedOrder run();
  int keepOrder();

private:
  /// No instruction starts more values than this.
  static constexpr int MaxGrowth = 4;
  static constexpr int CyclesPerPlace = 2;

  void setDeadlines();
  void findReach();
  bool fits(unsigned Index) const;
  bool isPremature(unsigned Index) const;
  int getIssueTime(unsigned Index) const;
  void updateProfile(unsigned Index);
  void issue(unsigned Index);

  const Region &R;
  const Order &Base;
  const Pressure Limit;

  struct NodeState {
    unsigned Place = 0;
    unsigned PredsLeft = 0;
    int Deadline = 0;
    int ReadyAt = 0;
    bool IsIssued = false;
  };
  std::vector<NodeState> Nodes;
  /// Counts a value's leaving the region as a use.
  std::vector<unsigned> UsesLeft;
  std::vector<unsigned> Ready;

  /// The pressure after each place of the base order, were the rest to follow
  /// in it. The place of an issued node is a step that does nothing.
  std::vector<Pressure> Profile;
  /// The first place whose node has not issued.
  unsigned Front = 0;
  /// By file and growth, the last place from which a node may come.
  std::array<std::array<unsigned, MaxGrowth + 1>, NumFiles> Reach = {};

  int Now = 0;
  std::array<int, NumPipes> PipeFreeAt = {};
  TimedOrder Result;
};

} // namespace

LatencyScheduler::LatencyScheduler(const Region &R, const Order &Base,
                                   Pressure Limit)
    : R(R), Base(Base), Limit(Limit), Nodes(R.Nodes.size()),
      Profile(R.getProfile(Base)) {
  for (auto [Place, Index] : enumerate(Base)) {
    Nodes[Index].Place = Place;
    Nodes[Index].PredsLeft = R.Nodes[Index].Preds.size();
    if (R.Nodes[Index].Preds.empty())
      Ready.push_back(Index);
  }
  for (const Region::Value &V : R.Values)
    UsesLeft.push_back(V.Users.size() + V.IsLiveOut);
  setDeadlines();
}

void LatencyScheduler::setDeadlines() {
  const int End = Base.size() * CyclesPerPlace;
  for (unsigned Index : reverse(Base)) {
    const Region::Node &N = R.Nodes[Index];
    int Deadline =
        std::min<int>(Nodes[Index].Place * CyclesPerPlace, End - N.TailLead);
    for (const Region::Edge &E : N.Succs)
      Deadline = std::min(Deadline, Nodes[E.Node].Deadline - E.Lead);
    Nodes[Index].Deadline = Deadline;
  }
}

void LatencyScheduler::findReach() {
  unsigned Last = Front;
  for (unsigned Index : Ready)
    Last = std::max(Last, Nodes[Index].Place);
  for (unsigned File = 0; File != NumFiles; ++File) {
    unsigned Place = Front;
    for (int Growth = MaxGrowth; Growth != 0; --Growth) {
      while (Place != Last && Profile[Place][File] + Growth <= Limit[File])
        ++Place;
      Reach[File][Growth] = Place;
    }
  }
}

bool LatencyScheduler::fits(unsigned Index) const {
  const Region::Node &N = R.Nodes[Index];
  Pressure Growth = {};
  for (unsigned V : N.Defs)
    Growth[R.Values[V].File] += !R.Values[V].isDead();
  for (unsigned V : N.Uses)
    Growth[R.Values[V].File] -= UsesLeft[V] == 1;
  for (unsigned File = 0; File != NumFiles; ++File)
    if (Growth[File] > 0 &&
        Nodes[Index].Place > Reach[File][std::min(Growth[File], MaxGrowth)])
      return false;
  return true;
}

/// Warps leave a barrier together. A shared load that is not yet needed would
/// only get in the way of the other warps' first ones.
bool LatencyScheduler::isPremature(unsigned Index) const {
  // Chosen on the tiled kernels, of which sgemm is by far the most sensitive.
  // The deadline has room for it.
  constexpr int PlacesLate = 8;
  const int Place = static_cast<int>(Result.Steps.size()) - PlacesLate;
  return R.Nodes[Index].Queues &&
         Nodes[Index].Deadline > Place * CyclesPerPlace;
}

int LatencyScheduler::getIssueTime(unsigned Index) const {
  const Region::Node &N = R.Nodes[Index];
  return std::max(
      {Now, Nodes[Index].ReadyAt, N.Interval ? PipeFreeAt[N.Unit] : 0});
}

void LatencyScheduler::updateProfile(unsigned Index) {
  const Region::Node &N = R.Nodes[Index];
  const unsigned Place = Nodes[Index].Place;
  auto Add = [&](unsigned From, RegisterFile File, int Delta) {
    for (unsigned I = From; I < Place; ++I)
      Profile[I][File] += Delta;
  };
  if (Place == Front)
    return;

  for (unsigned V : N.Defs)
    if (!R.Values[V].isDead())
      Add(Front, R.Values[V].File, 1);
  // A source that it was the last to use now ends with the user before.
  for (unsigned V : N.Uses) {
    const Region::Value &Used = R.Values[V];
    if (Used.IsLiveOut)
      continue;
    unsigned LastUse = Front;
    for (unsigned User : Used.Users)
      if (!Nodes[User].IsIssued)
        LastUse = std::max(LastUse, Nodes[User].Place);
    Add(LastUse, Used.File, -1);
  }
}

void LatencyScheduler::issue(unsigned Index) {
  const Region::Node &N = R.Nodes[Index];
  const int Time = getIssueTime(Index);
  if (N.Interval) {
    Now = Time + 1;
    PipeFreeAt[N.Unit] = Time + N.Interval;
  }
  Result.Steps.push_back(Index);
  Result.Cycles = std::max({Result.Cycles, Now, Time + N.TailLatency});

  Nodes[Index].IsIssued = true;
  updateProfile(Index);
  while (Front != Base.size() && Nodes[Base[Front]].IsIssued)
    ++Front;
  for (unsigned V : N.Uses)
    --UsesLeft[V];

  erase(Ready, Index);
  for (const Region::Edge &E : N.Succs) {
    NodeState &Next = Nodes[E.Node];
    Next.ReadyAt = std::max(Next.ReadyAt, Time + E.Latency);
    if (--Next.PredsLeft == 0)
      Ready.push_back(E.Node);
  }
}

TimedOrder LatencyScheduler::run() {
  // A cycle's wait for the pipe is not worth registers: another warp fills it.
  auto Rank = [&](unsigned Index) {
    return std::tuple(std::max(getIssueTime(Index), Now + 1),
                      Nodes[Index].Deadline, Nodes[Index].Place);
  };
  while (!Ready.empty()) {
    findReach();
    unsigned Best = Base[Front];
    auto BestRank = Rank(Best), BestUnlimited = BestRank;
    for (unsigned Index : Ready) {
      if (isPremature(Index))
        continue;
      auto Candidate = Rank(Index);
      BestUnlimited = std::min(BestUnlimited, Candidate);
      if (Candidate < BestRank && fits(Index)) {
        Best = Index;
        BestRank = Candidate;
      }
    }
    Result.WasLimited |= BestUnlimited != BestRank;
    issue(Best);
  }
  return std::move(Result);
}

int LatencyScheduler::keepOrder() {
  for (unsigned Index : Base)
    issue(Index);
  return Result.Cycles;
}

int MyGPU::countCycles(const Region &R, const Order &Steps) {
  return LatencyScheduler(R, Steps, {}).keepOrder();
}

TimedOrder MyGPU::orderForLatency(const Region &R, const Order &Base,
                                  Pressure Limit) {
  return LatencyScheduler(R, Base, Limit).run();
}
