//===-- Executor.h - Runs one instruction of one warp -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The functional and the timed mode differ only in which warp they give the
/// executor next. Everything that a program can observe, and every fault, is
/// here or in the instructions' semantics.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_EXECUTOR_H
#define MYGPU_LIB_SIMULATOR_EXECUTOR_H

#include "Block.h"
#include "GlobalMemory.h"
#include "MemoryAccess.h"
#include "SpinDetector.h"
#include <cstring>

namespace mygpu::sim {

/// What the last instruction did.
struct Step {
  struct CollectivePart : Group {
    /// All the lanes of its operation.
    LaneMask With;
  };

  const Instruction *Issued = nullptr;
  /// The group that ran it, and the lanes of that whose guard was true.
  LaneMask Running = 0;
  LaneMask Active = 0;
  bool Jumped = false;
  bool ReleasedBarrier = false;
  /// The warp-level operations that it completed, its own or others.
  llvm::SmallVector<CollectivePart, 2> Collectives;
  /// In an observed run, the lane that each lane of a shuffle has read.
  PerLane<uint8_t> ShuffledFrom;
  MemoryAccess Access;
};

/// A broken rule: all that is needed to report it, now or later.
struct Violation {
  Violation(const Warp &W, const Instruction &At, unsigned Lane,
            const llvm::Twine &Cause, const Instruction *Earlier = nullptr)
      : W(&W), At(&At), Lane(Lane), Cause(Cause.str()), Earlier(Earlier),
        Callers(W.Calls.callersOf(Lane)) {}

  const Warp *W;
  const Instruction *At;
  unsigned Lane;
  std::string Cause;
  const Instruction *Earlier;
  const Instruction *Held = nullptr;
  llvm::SmallVector<const Instruction *> Callers;
};

/// Is shown each step of a run once it is over, even one that faulted.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void observe(Executor &X) = 0;
  /// Comes before that, for a step whose access is sound and about to happen.
  virtual void willAccess(Executor &, const PerLane<uint8_t *> &) {}
};

/// The lanes that have arrived for one warp-level operation. They may be at
/// different instructions, each with operands of its own.
class CollectiveOp {
public:
  CollectiveOp(Executor &Runner, llvm::ArrayRef<Group> Parts)
      : Runner(Runner), Parts(Parts) {}

  LaneMask lanes() const;
  unsigned warpSize() const;

  /// Word \p Word of source \p Source, or junk in a lane that is not here.
  LaneWords gather(unsigned Source, unsigned Word = 0) const;
  LaneMask gatherPredicate(unsigned Source) const;

  /// Gives each lane the first source of the lane that \p From names.
  void permute(const PerLane<uint8_t> &From) const;
  /// Writes word \p Word of the result.
  void scatter(const LaneWords &Values, unsigned Word = 0) const;
  void scatterPredicate(bool Value) const;
  /// Writes a result that is a lane mask, in one register or two.
  void scatterMasks(const PerLane<LaneMask> &Masks) const;

private:
  Executor &Runner;
  llvm::ArrayRef<Group> Parts;
};

class Executor {
public:
  enum class Space : uint8_t { Generic, Global, Shared, Private, Constant };

  /// The host's address of each active lane's bytes.
  using Locations = PerLane<uint8_t *>;

  Executor(const Launch &Setup, const GlobalMemory &Memory,
           const RunOptions &Options);

  /// Runs the next instruction of \p W, which can run, at time \p Now. Returns
  /// false if that faults.
  bool step(Warp &W, Cycle Now);

  /// Steps \p W for as long as it can run, up to \p Limit times. The clock is
  /// the count of instructions. Returns false after a fault.
  bool run(Warp &W, unsigned Limit) {
    for (; Limit && W.canRun(); --Limit)
      if (!step(W, NumInstructions))
        return false;
    return true;
  }

  /// Computes \p I in \p Lanes of a spare warp, with no check of its timing.
  /// \p OnAccess must point an access away from real memory. Returns false
  /// after a fault.
  bool rehearse(Warp &W, const Instruction &I, LaneMask Lanes,
                llvm::function_ref<void(Locations &)> OnAccess = nullptr);

  const GlobalMemory &memory() const { return Memory.whole(); }
  const RunOptions &options() const { return Options; }
  const Step &lastStep() const { return Last; }
  /// Its access, with global addresses as the caches see them.
  const MemoryAccess &physicalAccess();
  uint64_t numInstructions() const { return NumInstructions; }
  /// Null unless the run is shuffled.
  Shuffler *shuffler() { return Random ? &*Random : nullptr; }
  void addObserver(std::unique_ptr<Observer> New) {
    Observers.push_back(std::move(New));
  }
  bool isObserved() const { return !Observers.empty(); }

  bool hasFaulted() const { return Fault != nullptr; }
  /// Ends the launch, in place of any fault that it has.
  void raise(const Violation &Found);
  void raise(std::unique_ptr<KernelFault> Found) { Fault = std::move(Found); }
  std::unique_ptr<KernelFault> releaseFault() { return std::move(Fault); }
  llvm::Error takeFault() { return llvm::Error(releaseFault()); }

  /// Says that work which comes earlier may still be running on other threads.
  /// \p CatchUp is called before the first instruction that could tell, to wait
  /// for that work. It returns false if the launch has failed meanwhile.
  void runAhead(llvm::function_ref<bool()> CatchUp) { AwaitEarlier = CatchUp; }
  /// Counts \p Number instructions that other executors ran.
  void skip(uint64_t Number) {
    NumInstructions += Number;
    Clock += Number;
  }

  /// Tells the caller of the launch how far it has come, if that is due.
  void reportProgress(uint64_t FinishedBlocks) {
    if (LLVM_UNLIKELY(NumInstructions >= NextReport))
      reportProgressNow(FinishedBlocks);
  }

  // The rest is for the functions of Semantics/.

  const Launch &launch() const { return Setup; }
  Warp &warp() const { return *Current; }
  const Instruction &instruction() const { return *Last.Issued; }
  LaneMask active() const { return Last.Active; }
  Cycle now() {
    catchUp();
    return Clock;
  }

  /// Word \p Word of \p Source in every lane. \p Scratch may be used for it.
  MYGPU_INLINE const uint32_t *read(const Operand &Source, unsigned Word,
                                    LaneWords &Scratch) const {
    if (Source.Kind == Operand::PerThread)
      return Current->Rows[Source.Index + Word];
    Scratch.fill(readScalar(Source, Word));
    return Scratch.data();
  }

  /// Word \p Word of a source that is the same in every lane.
  MYGPU_INLINE uint32_t readScalar(const Operand &Source, unsigned Word) const {
    if (Source.Kind == Operand::Uniform)
      return Current->Uniforms[Source.Index + Word];
    if (Source.Kind == Operand::Immediate)
      return Word < 2 ? Source.Value >> (32 * Word) : 0;
    uint32_t Value = 0;
    std::memcpy(&Value, &Setup.ConstantBank[Source.Index + 4 * Word], 4);
    return Value;
  }

  LaneMask readPredicate(const Operand &Source) const {
    LaneMask Lanes = Source.Kind == Operand::Predicate
                         ? Current->Predicates[Source.Index]
                         : AllLanes;
    return Lanes ^ (Source.Flip ? AllLanes : 0);
  }

  /// Sets word \p Word of \p Result in \p Lanes.
  MYGPU_INLINE void write(const Operand &Result, unsigned Word,
                          const LaneWords &Values, LaneMask Lanes) const {
    if (Result.Kind == Operand::PerThread)
      blend(Current->Rows[Result.Index + Word], Values.data(), Lanes);
    else if (Result.Kind == Operand::Uniform)
      Current->Uniforms[Result.Index + Word] = Values[firstLane(Lanes)];
  }

  void writePredicate(const Operand &Result, LaneMask Values,
                      LaneMask Lanes) const {
    if (Result.Kind == Operand::Predicate) {
      LaneMask &Old = Current->Predicates[Result.Index];
      Old = (Old & ~Lanes) | (Values & Lanes);
    }
  }

  /// Gives every active lane the same result, in one register or two.
  void writeResult(uint64_t Value) const;

  /// Finds the bytes that the instruction's address names, and notes the access
  /// in the step. Returns null after a fault.
  const Locations *locate(Space In, MemoryAccess::KindType Kind, unsigned Size,
                          Strength Form);
  void fence() { Last.Access.Kind = MemoryAccess::Fence; }

  /// Sends the active lanes to an address, or each to its own.
  void jump(uint32_t Address);
  void jump(const Operand &Addresses);
  /// With a mask stack, all the running lanes must pass the guard of \p What or
  /// none. Returns false after a fault.
  bool checkGuard(llvm::StringRef What);
  void openRegion();
  void closeRegion();
  void retire();
  /// Holds each active lane until the lanes in its mask have arrived. With a
  /// mask stack, those that are not running are left out.
  void waitForLanes(Waiter::Kind For, const Operand &Masks);
  /// The same for a warp-level operation whose last source is \p Mask.
  void waitForMeeting(const Operand &Mask);
  /// Holds the active lanes at the barrier. \p Counted give bar.count a true.
  void waitForBlock(LaneMask Counted);

  /// Ends the launch. Only the first fault is kept.
  void fault(unsigned Lane, const llvm::Twine &Cause) {
    fault(*Current, *Last.Issued, Lane, Cause);
  }

private:
  friend class CollectiveOp;

  void fault(const Warp &W, const Instruction &At, unsigned Lane,
             const llvm::Twine &Cause, const Instruction *Earlier = nullptr);
  void execute(Warp &W, Cycle Now);
  void reportProgressNow(uint64_t FinishedBlocks);
  bool catchUp();
  bool checkResources(const Instruction &I);
  void faultOnResources(const Instruction &I);
  void checkForDeadlock(const Block &Stuck);

  const Instruction *findTarget(uint32_t Address, LaneMask Lanes);
  void moveTo(const Instruction *Target, LaneMask Lanes);
  void splitOnStack(const Instruction *Target, LaneMask Taken);
  std::pair<LaneMask, LaneMask> firstMaskIn(const Operand &Source,
                                            LaneMask Lanes) const;
  void executeCollective(llvm::ArrayRef<Group> Parts);
  void releaseLanes();
  void releaseBlock();

  void computeAddresses(Space In);
  void sortIntoSpaces(Space In);
  Region regionOf(unsigned Lane);
  void faultOnAccess(unsigned Lane, const Region &Nearest);

  const Launch &Setup;
  const bool HasInterlocks;
  const bool HasMaskStack;
  RegionCache Memory;
  const RunOptions &Options;
  const std::atomic<bool> &IsHalted;
  uint64_t InstructionLimit;
  uint64_t NumInstructions = 0;
  uint64_t NextReport;
  llvm::function_ref<bool()> AwaitEarlier;
  std::optional<Shuffler> Random;
  llvm::SmallVector<std::unique_ptr<Observer>, 0> Observers;

  Warp *Current = nullptr;
  Cycle Clock = 0;
  Step Last;
  Locations Located;
  llvm::function_ref<void(Locations &)> Redirect;
  /// Whether the last access may have reached the host's own addresses.
  bool NeedsTranslation = false;
  MemoryAccess Translated;
  SpinDetector Polls;
  Hazard LastHazard;
  std::unique_ptr<KernelFault> Fault;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_EXECUTOR_H
