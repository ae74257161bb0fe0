//===-- Checker.h - Check a launch by the languages' rules ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine runs much that no language defines. This observer finds accesses
/// past an allocation's last byte, uses of unwritten memory, races, and
/// barriers that some threads miss. It changes nothing that a kernel computes.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_CHECKER_H
#define MYGPU_LIB_SIMULATOR_CHECK_CHECKER_H

#include "BarrierCheck.h"
#include "History.h"
#include "LoadTraits.h"
#include "Ordering.h"
#include "mygpu/Allocations.h"

namespace mygpu::sim {

/// What is known of whichever block is in one of the machine's places.
struct ShadowBlock {
  struct ShadowWarp {
    Doubts Values;
    /// A Mark for each word of the stacks, or junk if it is unwritten.
    PrivateMemory Stacks;
  };

  ShadowBlock(const Launch &Setup, LaunchOrder &Whole);
  void start(const Launch &Setup, const Dim3 &Index);

  bool IsRunning = false;
  BlockOrder Order;
  BarrierCheck Barriers;
  std::vector<ShadowWarp> Warps;
  /// The last strong write of one thread that another here has seen.
  Party Signal;

  // Of shared memory. Past begins at the last barrier, and Marks, which has one
  // for each byte, is empty until a doubtful value is stored.
  History Past;
  WrittenBytes Written;
  std::vector<Mark> Marks;
};

class Checker final : public Observer {
public:
  Checker(Executor &X, const Module &Loaded, const LaunchConfig &Config)
      : X(X), Findings(X, Loaded, Config) {}

  void willAccess(Executor &, const Executor::Locations &Located) override;
  void observe(Executor &) override;

  /// Takes how the run ended, and returns how the launch does.
  llvm::Error finish(llvm::Error Outcome) {
    return Findings.finish(std::move(Outcome));
  }

private:
  /// One step's access.
  struct Access {
    Event What;
    const Executor::Locations &Located;
    /// Null for a store.
    const LoadTraits *Traits;
    ShadowBlock &Home;
    Doubts &Values;
  };

  /// Addresses that are all in one allocation, or all in none.
  struct Span {
    uint64_t Begin = 0;
    uint64_t End = 0;
    Allocations::RecordRef Allocation;
  };

  // Checker.cpp
  ShadowBlock &shadowOfBlock();
  Party partyOf(const ShadowBlock &Home, LaneMask Lanes);
  const Instruction *findCaller(unsigned Lane);
  void observeControl(ShadowBlock &Home);
  void endBlock(ShadowBlock &Home);
  Suspicion suspect(KernelFault::KindType Kind, const Access &A,
                    unsigned Lane) const;

  // CheckerRaces.cpp
  uint16_t chooseOrigin(const Access &A);
  void checkOrder(const Access &A, MemorySpace Space, LaneMask Lanes);
  void onRace(const Access &A, unsigned Lane, unsigned Offset, unsigned Size,
              const Party &Earlier);
  void onLateWrite(const Suspicion &Found);

  // CheckerValues.cpp
  void checkGlobal(const Access &A, LaneMask Lanes);
  void followShared(const Access &A, LaneMask Lanes);
  void followPrivate(const Access &A, LaneMask Lanes);
  const Span &spanAt(uint64_t Address);
  void checkAllocation(const Access &A, const Allocations::Record &Holder,
                       LaneMask Lanes);
  void checkWritten(const Access &A, WrittenBytes &Written, LaneMask Lanes);
  void onUnwritten(const Access &A, unsigned Lane, unsigned Missing);

  Executor &X;
  Reporter Findings;
  LaunchOrder Whole;
  History Global;
  llvm::DenseMap<const Block *, std::unique_ptr<ShadowBlock>> Blocks;
  std::pair<const Block *, ShadowBlock *> LastBlock = {};
  /// The marks of the data that the step stores, by word, if any has one.
  std::optional<std::array<PerLane<Mark>, WidestAccess / WordBytes>> Stored;
  bool HasAccessed = false;

  llvm::DenseMap<const Instruction *, LoadTraits> Traits;
  llvm::DenseMap<const Instruction *, bool> HasUsersLine;
  llvm::DenseMap<const Instruction *, uint16_t> Origins;
  /// The origins of loads from global memory, and those that finished warps
  /// never used, by block and warp.
  uint16_t GlobalOrigins = 0;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, PerLane<uint16_t>> Discarded;

  std::array<Span, 8> Spans;
  unsigned NumSpansFound = 0;
  uint64_t SpansVersion = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_CHECKER_H
