//===-- Executor.cpp - Runs one instruction of one warp -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executor.h"
#include "Program.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

constexpr uint64_t InstructionsPerReport = 1U << 20;
static const std::atomic<bool> NeverHalted = false;

Executor::Executor(const Launch &Setup, const GlobalMemory &Memory,
                   const RunOptions &Options)
    : Setup(Setup), HasInterlocks(Setup.Machine.HasInterlocks),
      HasMaskStack(Setup.Machine.HasMaskStack), Memory(Memory),
      Options(Options), IsHalted(Options.Halt ? *Options.Halt : NeverHalted),
      InstructionLimit(Options.InstructionLimit ? Options.InstructionLimit
                                                : UINT64_MAX),
      NextReport(Options.OnProgress ? InstructionsPerReport : UINT64_MAX) {
  if (Options.ShuffleSeed)
    Random.emplace(*Options.ShuffleSeed);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Executor::execute(Warp &W, Cycle Now) {
  const Instruction &I = *W.Lanes.running().At;
  Current = &W;
  Clock = Now;
  Last.Issued = &I;
  Last.Running = W.Lanes.running().Lanes;
  Last.Active = Last.Running & readPredicate(I.Guard);
  Last.Jumped = Last.ReleasedBarrier = false;
  Last.Collectives.clear();
  Last.Access.Kind = MemoryAccess::None;

  if (LLVM_UNLIKELY(NumInstructions++ == InstructionLimit)) {
    fault(firstLane(Last.Running),
          "the kernel has not ended within the limit of " +
              Twine(InstructionLimit) + " warp instructions");
    return;
  }
  if (LLVM_UNLIKELY(IsHalted.load(std::memory_order_relaxed))) {
    fault(firstLane(Last.Running), "the host has stopped the kernel");
    return;
  }
  if (!HasInterlocks &&
      !W.Hazards.issue(I, Last.Running, Last.Active, LastHazard)) {
    fault(W, I, LastHazard.Lane, LastHazard.Cause, LastHazard.Earlier);
    return;
  }

  W.Lanes.jump(&I + 1);
  if (Last.Active && checkResources(I))
    I.Semantics.Execute(*this);

  if (Random)
    W.Lanes.scheduleAtRandom(*Random);
  else
    W.Lanes.schedule();
  if (!W.canRun())
    checkForDeadlock(*W.Parent);
}

bool Executor::step(Warp &W, Cycle Now) {
  execute(W, Now);
  if (LLVM_UNLIKELY(isObserved()))
    for (const std::unique_ptr<Observer> &Each : Observers)
      Each->observe(*this);
  return !Fault;
}

bool Executor::rehearse(Warp &W, const Instruction &I, LaneMask Lanes,
                        function_ref<void(Locations &)> OnAccess) {
  Current = &W;
  Last.Issued = &I;
  Last.Running = Last.Active = Lanes;
  Redirect = OnAccess;
  I.Semantics.Execute(*this);
  return !Fault;
}

void Executor::reportProgressNow(uint64_t FinishedBlocks) {
  NextReport = NumInstructions + InstructionsPerReport;
  Options.OnProgress({FinishedBlocks, Setup.NumBlocks, NumInstructions});
}

/// Returns false after a fault.
bool Executor::catchUp() {
  if (!AwaitEarlier || std::exchange(AwaitEarlier, nullptr)())
    return true;
  fault(firstLane(active()), "another block has faulted");
  return false;
}

bool Executor::checkResources(const Instruction &I) {
  if (LLVM_LIKELY(Setup.hasResourcesFor(I) &&
                  (Last.Running == Current->Lanes.live() || !I.WritesUniform)))
    return true;
  faultOnResources(I);
  return false;
}

void Executor::faultOnResources(const Instruction &I) {
  const MyGPUDescriptor &Declared = Setup.Entry.Descriptor;
  unsigned Lane = firstLane(Last.Active);
  if (I.RegistersNeeded > Declared.Registers)
    fault(Lane, formatv("r{0} is beyond the {1} registers that the kernel "
                        "declares",
                        I.RegistersNeeded - 1, Declared.Registers));
  else if (I.UniformRegistersNeeded > Declared.UniformRegisters)
    fault(Lane,
          formatv("ur{0} is beyond the {1} uniform registers that the "
                  "kernel declares",
                  I.UniformRegistersNeeded - 1, Declared.UniformRegisters));
  else if (I.BankBytesNeeded > Setup.ConstantBank.size())
    fault(Lane, formatv("the operand is beyond the {0} bytes of the constant "
                        "bank",
                        Setup.ConstantBank.size()));
  else
    fault(Lane,
          formatv("a uniform register is written while the live lanes "
                  "{0} are outside the running group",
                  Setup.formatMask(Current->Lanes.live() & ~Last.Running)));
}

void Executor::writeResult(uint64_t Value) const {
  LaneWords Values;
  for (unsigned Word = 0; Word != instruction().ResultSpans[0].size(); ++Word) {
    Values.fill(Value >> (32 * Word));
    write(instruction().Results[0], Word, Values, active());
  }
}

//===----------------------------------------------------------------------===//
// Faults
//===----------------------------------------------------------------------===//

void Executor::fault(const Warp &W, const Instruction &At, unsigned Lane,
                     const Twine &Cause, const Instruction *Earlier) {
  if (!Fault)
    raise({W, At, Lane, Cause, Earlier});
}

void Executor::raise(const Violation &Found) {
  const Warp &W = *Found.W;
  Fault = std::make_unique<KernelFault>();
  Fault->KernelName = Setup.Entry.Name;
  Fault->Block = W.Parent->Index;
  Fault->Thread =
      unflatten(W.Index * Setup.Machine.WarpSize + Found.Lane, Setup.Block);
  Fault->Warp = W.Index;
  Fault->Lane = Found.Lane;
  Fault->Instruction = Setup.Code.describeFault(*Found.At);
  Fault->Cause = Found.Cause;
  for (const Instruction *Call : Found.Callers)
    Fault->Callers.push_back(Setup.Code.describeFault(*Call));
  if (Found.Earlier)
    Fault->Earlier = Setup.Code.describeFault(*Found.Earlier);
  if (Found.Held)
    Fault->Held = Setup.Code.describeFault(*Found.Held);
}

//===----------------------------------------------------------------------===//
// CollectiveOp
//===----------------------------------------------------------------------===//

LaneMask CollectiveOp::lanes() const {
  LaneMask Lanes = 0;
  for (const Group &Part : Parts)
    Lanes |= Part.Lanes;
  return Lanes;
}

unsigned CollectiveOp::warpSize() const {
  return Runner.launch().Machine.WarpSize;
}

LaneWords CollectiveOp::gather(unsigned Source, unsigned Word) const {
  LaneWords Values;
  Values.fill(JunkWord);
  LaneWords Scratch;
  for (const Group &Part : Parts)
    blend(Values.data(), Runner.read(Part.At->Sources[Source], Word, Scratch),
          Part.Lanes);
  return Values;
}

LaneMask CollectiveOp::gatherPredicate(unsigned Source) const {
  LaneMask Values = 0;
  for (const Group &Part : Parts)
    Values |= Runner.readPredicate(Part.At->Sources[Source]) & Part.Lanes;
  return Values;
}

void CollectiveOp::scatter(const LaneWords &Values, unsigned Word) const {
  for (const Group &Part : Parts)
    Runner.write(Part.At->Results[0], Word, Values, Part.Lanes);
}

void CollectiveOp::permute(const PerLane<uint8_t> &From) const {
  LaneWords Values = gather(0), Result = {};
  for (unsigned Lane = 0, End = warpSize(); Lane != End; ++Lane)
    Result[Lane] = Values[From[Lane]];
  scatter(Result);
  if (LLVM_UNLIKELY(Runner.isObserved()))
    for (unsigned Lane : LanesOf(lanes()))
      Runner.Last.ShuffledFrom[Lane] = From[Lane];
}

void CollectiveOp::scatterMasks(const PerLane<LaneMask> &Masks) const {
  unsigned NumWords = Runner.launch().Machine.hasWideMasks() ? 2 : 1;
  for (unsigned Word = 0; Word != NumWords; ++Word) {
    LaneWords Values;
    for (unsigned Lane = 0; Lane != MaxLanes; ++Lane)
      Values[Lane] = Masks[Lane] >> (32 * Word);
    scatter(Values, Word);
  }
}

void CollectiveOp::scatterPredicate(bool Value) const {
  for (const Group &Part : Parts)
    Runner.writePredicate(Part.At->Results[0], Value ? AllLanes : 0,
                          Part.Lanes);
}
