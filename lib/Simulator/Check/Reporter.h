//===-- Reporter.h - From what the checks saw to findings -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_REPORTER_H
#define MYGPU_LIB_SIMULATOR_CHECK_REPORTER_H

#include "Doubts.h"
#include "Event.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace mygpu::sim {

/// What would have prevented a race.
enum class Advice : uint8_t {
  None,
  SyncWarp,
  SyncBlock,
  SyncGrid,
  /// A fence on each side of a signal, or on the reader's alone.
  Fences,
  ReadersFence,
  WiderFence,
  WiderAtomic,
};

/// Something wrong that a thread did, which may yet turn out not to matter.
struct Suspicion {
  KernelFault::KindType Kind;
  Party Who;
  MemorySpace Space = MemorySpace::Global;
  uint64_t Address = 0;
  /// The other end of a race, or a thread that is not at the barrier.
  Party Other = {};
  Advice Cure = Advice::None;
  /// With Advice::Fences, the write that seems to be the signal.
  Party Signal = {};
};

/// Words each finding of a launch, and reports it once.
class Reporter {
public:
  Reporter(Executor &X, const Module &Loaded, const LaunchConfig &Config)
      : X(X), Loaded(Loaded), Config(Config) {}

  bool hasReported(KernelFault::KindType Kind, const Event &Who,
                   const Event &Other) const {
    return Reported.contains(keyOf(Kind, Who, Other));
  }
  void report(const Suspicion &Found);
  /// Zero if it is not known.
  unsigned lineOf(const Event &What) const;

  /// Returns a mark, to be given to onUse() if the value turns out to matter.
  Mark doubt(Mark::Severity Level, const Suspicion &Found);
  void onUse(unsigned Lane, Mark Doubt);

  /// Reports what has waited long enough.
  void tick() {
    if (LLVM_UNLIKELY(X.numInstructions() >= Deadline))
      flush();
  }
  /// Reports the rest, given how the run ended. Returns how the launch ends.
  llvm::Error finish(llvm::Error Outcome);

private:
  using Key = std::tuple<unsigned, const Instruction *, const Instruction *,
                         const Instruction *>;
  static Key keyOf(KernelFault::KindType Kind, const Event &Who,
                   const Event &Other) {
    return {Kind, Who.At, Who.Caller, Other.At};
  }

  /// The suspicions of one key.
  struct Site {
    std::vector<Suspicion> ByLane;
    unsigned LatestLane = 0;
  };

  void flush();
  void deliver(const Suspicion &Found);
  std::unique_ptr<KernelFault> describe(const Suspicion &Found) const;
  std::string causeOf(const Suspicion &Found) const;
  std::string adviceOn(const Suspicion &Found) const;
  std::string nameThread(const Party &Who, uint64_t FromBlock) const;
  KernelFault::Site siteOf(const Event &What) const;

  Executor &X;
  const Module &Loaded;
  const LaunchConfig &Config;
  llvm::DenseSet<Key> Reported;
  llvm::MapVector<Key, Site> Sites;
  /// Reads of unwritten memory wait, in case the write is only late: that is a
  /// race, and has two lines to name.
  std::vector<Suspicion> Waiting;
  uint64_t Deadline = UINT64_MAX;
  llvm::DenseSet<const Instruction *> Racing;
  bool HasRaised = false;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_REPORTER_H
