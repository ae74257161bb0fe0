//===-- MyGPUOrderForPressure.cpp - Keep few values live ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Works from the bottom up, where placing an instruction ends the life of its
/// results and starts that of its sources. What frees registers goes at once;
/// otherwise the program's own order, which is seldom bad, decides.
///
//===----------------------------------------------------------------------===//

#include "MyGPUOrders.h"
#include <numeric>

using namespace llvm;
using namespace llvm::MyGPU;

Order MyGPU::getPresentOrder(const Region &R) {
  Order Steps(R.Nodes.size());
  std::iota(Steps.begin(), Steps.end(), 0);
  return Steps;
}

Order MyGPU::orderForPressure(const Region &R) {
  BitVector Live(R.Values.size());
  for (auto [Index, V] : enumerate(R.Values))
    Live[Index] = V.IsLiveOut;

  std::vector<unsigned> SuccsLeft, Ready;
  for (auto [Index, N] : enumerate(R.Nodes)) {
    SuccsLeft.push_back(N.Succs.size());
    if (N.Succs.empty())
      Ready.push_back(Index);
  }

  auto Growth = [&](unsigned Index) {
    const Region::Node &N = R.Nodes[Index];
    return count_if(N.Uses, [&](unsigned V) { return !Live[V]; }) -
           count_if(N.Defs, [&](unsigned V) { return Live[V]; });
  };

  Order Steps;
  while (!Ready.empty()) {
    auto Best = Ready.end();
    std::pair<int, unsigned> BestRank;
    for (auto I = Ready.begin(); I != Ready.end(); ++I) {
      std::pair<int, unsigned> Rank(-std::clamp<int>(Growth(*I), -1, 1), *I);
      if (Best == Ready.end() || Rank > BestRank) {
        Best = I;
        BestRank = Rank;
      }
    }
    Steps.push_back(*Best);
    const Region::Node &N = R.Nodes[*Best];
    *Best = Ready.back();
    Ready.pop_back();

    for (unsigned V : N.Uses)
      Live.set(V);
    for (const Region::Edge &E : N.Preds)
      if (--SuccsLeft[E.Node] == 0)
        Ready.push_back(E.Node);
  }
  std::reverse(Steps.begin(), Steps.end());
  return Steps;
}
