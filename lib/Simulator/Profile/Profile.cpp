//===-- Profile.cpp - Where a launch's cycles went ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Profile.h"
#include <numeric>

using namespace llvm;
using namespace mygpu;

StringRef mygpu::nameOf(Reason Why) {
  static const EnumeratedArray<StringRef, Reason> Names = {
      "issue",      "bank",   "idle", "pipe", "barrier", "stall",      "branch",
      "divergence", "memory", "port", "L2",   "DRAM",    "scoreboard", "fetch"};
  return Names[Why];
}

StringRef mygpu::nameOf(Finding::KindType Kind) {
  static constexpr StringLiteral Names[] = {
      "bank conflicts", "scattered accesses", "spills",       "private array",
      "divergence",     "low occupancy",      "latency chain"};
  return Names[Kind];
}

uint64_t Charges::total() const {
  return std::accumulate(begin(), end(), uint64_t(0));
}

void AccessProfile::operator+=(const AccessProfile &Other) {
  Requests += Other.Requests;
  SharedPasses += Other.SharedPasses;
  BankConflicts += Other.BankConflicts;
  Lines += Other.Lines;
  Sectors += Other.Sectors;
  SectorBytes += Other.SectorBytes;
  BytesUsed += Other.BytesUsed;
  L1Hits += Other.L1Hits;
  L2Hits += Other.L2Hits;
  DRAMBytes += Other.DRAMBytes;
}
