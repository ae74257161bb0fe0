//===-- SteppedMode.cpp - Let a debugger choose the warps -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The registers are copied at each call. So a caller's frame is known exactly,
/// in any code, without unwinding.
///
//===----------------------------------------------------------------------===//

#include "Deadlock/SpinDeadlock.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Modes.h"
#include "Program.h"
#include "mygpu/SteppedLaunch.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

constexpr unsigned NumPredicates = 7;
constexpr unsigned NumBarriers = 16;

namespace {

struct Registers {
  RegisterRows Rows;
  decltype(Warp::Predicates) Predicates;
  decltype(Warp::Uniforms) Uniforms;
};

struct Call {
  const Instruction *At;
  /// The lanes that called together share them.
  std::shared_ptr<Registers> Before;
};

/// One of the machine's places for a block.
struct Place {
  uint64_t Number = 0;
  Block State;
  /// For each thread, earliest first.
  std::vector<std::vector<Call>> Calls;
};

class SteppedRun final : public SteppedLaunch {
public:
  explicit SteppedRun(Executor &Runner);
  Error finish();

  unsigned warpSize() const override { return Setup.Machine.WarpSize; }
  std::vector<uint64_t> residentBlocks() const override;
  std::optional<WarpId> next() override;
  Turn turnOf(WarpId Id) const override;
  void step(WarpId Id) override;
  std::vector<Access> lastAccesses() const override;
  const KernelFault *fault() const override { return Fault.get(); }
  ThreadState stateOf(ThreadId Thread) const override;
  uint64_t callAt(ThreadId Thread, unsigned Depth) const override {
    return offsetOf(callsOf(Thread)[Depth].At);
  }
  std::optional<uint32_t> readRegister(ThreadId Thread, unsigned Depth,
                                       uint64_t Number) const override;
  bool read(ThreadId Thread, uint64_t Address,
            MutableArrayRef<uint8_t> Bytes) const override;
  ArrayRef<uint8_t> constantBank() const override { return Setup.ConstantBank; }
  std::string disassemble(uint64_t Offset) const override {
    const Instruction *I = Setup.Code.atOffset(Offset);
    return I ? Setup.Code.describe(*I).Text : "";
  }

private:
  void startBlock(Place &Empty);
  bool replaceFinishedBlock();
  void drawTurn(Shuffler &Random);
  void passTurn();
  void checkForSpin();
  const uint8_t *findByte(ThreadId Thread, uint64_t Address) const;

  Warp *find(WarpId Id) const {
    Place *Found = Resident.lookup(Id.Block);
    return Found && Id.Index < Setup.WarpsPerBlock
               ? &Found->State.Warps[Id.Index]
               : nullptr;
  }
  std::vector<Call> &callsOf(ThreadId Thread) const {
    return Resident.lookup(Thread.Warp.Block)
        ->Calls[Thread.Warp.Index * warpSize() + Thread.Lane];
  }
  uint64_t offsetOf(const Instruction *I) const {
    return I->Address - Setup.Code.atOffset(0)->Address;
  }

  Executor &Runner;
  const Launch &Setup;
  std::vector<std::unique_ptr<Place>> Places;
  DenseMap<uint64_t, Place *> Resident;
  uint64_t NumStarted = 0;

  /// Whose turn it is, and the instructions that it has left.
  size_t CurrentPlace = 0;
  unsigned CurrentWarp = 0;
  unsigned TurnLeft = 0;
  uint64_t BlockTurnUsed = 0;
  DeadlockTimer Timer;

  WarpId LastWarp;
  std::unique_ptr<KernelFault> Fault;
  /// The lanes of LastWarp whose instruction faulted.
  Group Faulted;
};

} // namespace

SteppedRun::SteppedRun(Executor &Runner)
    : Runner(Runner), Setup(Runner.launch()),
      Places(std::min(Setup.NumBlocks, Setup.maxResidentBlocks())),
      TurnLeft(Runner.shuffler() ? 0 : WarpTurn) {
  for (std::unique_ptr<Place> &Each : Places) {
    Each = std::make_unique<Place>();
    startBlock(*Each);
  }
}

void SteppedRun::startBlock(Place &Empty) {
  Empty.Number = NumStarted++;
  Empty.State.start(Setup, Empty.Number);
  Empty.Calls.assign(Setup.WarpsPerBlock * warpSize(), {});
  Resident[Empty.Number] = &Empty;
}

/// Returns false if the current place has gone, for want of blocks.
bool SteppedRun::replaceFinishedBlock() {
  Place &Current = *Places[CurrentPlace];
  if (!Current.State.hasFinished())
    return true;
  Resident.erase(Current.Number);
  if (NumStarted == Setup.NumBlocks) {
    Places.erase(Places.begin() + CurrentPlace);
    return false;
  }
  startBlock(Current);
  return true;
}

void SteppedRun::checkForSpin() {
  if (!Timer.isDue(Runner.numInstructions()))
    return;
  SmallVector<Block *> Blocks;
  for (const std::unique_ptr<Place> &Each : Places) {
    if (!Each->State.hasFinished())
      Blocks.push_back(&Each->State);
    else if (NumStarted != Setup.NumBlocks)
      return;
  }
  if (!Blocks.empty() &&
      !checkLaunchForSpin(Runner, Blocks, Runner.numInstructions()))
    Fault = Runner.releaseFault();
}

/// As runShuffled does, draw for draw.
void SteppedRun::drawTurn(Shuffler &Random) {
  replaceFinishedBlock();
  if (Places.empty())
    return;
  checkForSpin();
  CurrentPlace = Random.below(Places.size());
  CurrentWarp = Random.below(Setup.WarpsPerBlock);
  TurnLeft = 1 + Random.below(LongestShuffledTurn);
}

/// As runFunctional does.
void SteppedRun::passTurn() {
  TurnLeft = WarpTurn;
  if (++CurrentWarp != Setup.WarpsPerBlock)
    return;
  CurrentWarp = 0;
  if (!Places[CurrentPlace]->State.hasFinished() &&
      BlockTurnUsed < getBlockTurn(Setup))
    return;
  BlockTurnUsed = 0;
  CurrentPlace += replaceFinishedBlock();
  if (CurrentPlace == Places.size())
    CurrentPlace = 0;
  checkForSpin();
}

std::optional<WarpId> SteppedRun::next() {
  while (!Fault && !Places.empty()) {
    const Place &Current = *Places[CurrentPlace];
    if (TurnLeft && Current.State.Warps[CurrentWarp].canRun())
      return WarpId{Current.Number, CurrentWarp};
    if (Shuffler *Random = Runner.shuffler())
      drawTurn(*Random);
    else
      passTurn();
  }
  return std::nullopt;
}

std::vector<uint64_t> SteppedRun::residentBlocks() const {
  std::vector<uint64_t> Numbers;
  for (const std::unique_ptr<Place> &Each : Places)
    if (!Each->State.hasFinished())
      Numbers.push_back(Each->Number);
  llvm::sort(Numbers);
  return Numbers;
}

SteppedLaunch::Turn SteppedRun::turnOf(WarpId Id) const {
  const Warp *W = find(Id);
  if (!W || !W->canRun())
    return {};
  auto [At, Lanes] = W->Lanes.running();
  LaneMask Guard = At->Guard.Kind == Operand::Predicate
                       ? W->Predicates[At->Guard.Index]
                       : AllLanes;
  if (At->Guard.Flip)
    Guard = ~Guard;
  return {offsetOf(At), Lanes,
          At->Opcode == MyGPU::BRA ? Lanes : Lanes & Guard};
}

void SteppedRun::step(WarpId Id) {
  Warp &W = *find(Id);
  const Instruction &I = *W.Lanes.running().At;
  LastWarp = Id;
  if (Id == WarpId{Places[CurrentPlace]->Number, CurrentWarp} && TurnLeft) {
    --TurnLeft;
    ++BlockTurnUsed;
  }

  // A checker finds fault with an instruction only after it has run.
  bool IsCall = I.Opcode == MyGPU::CALL || I.Opcode == MyGPU::CALL_INDIRECT;
  std::shared_ptr<Registers> Before;
  if (IsCall || (Runner.isObserved() && I.Role != Instruction::NoAccess))
    Before = std::make_shared<Registers>(
        Registers{W.Rows, W.Predicates, W.Uniforms});

  if (!Runner.step(W, Runner.numInstructions())) {
    Fault = Runner.releaseFault();
    if (Fault->Instruction.Offset != offsetOf(&I))
      return;
    Faulted = {&I, Runner.lastStep().Running};
    if (Before)
      W.Rows = std::move(Before->Rows);
    return;
  }
  if (!IsCall && I.Opcode != MyGPU::RET)
    return;
  for (unsigned Lane : LanesOf(Runner.active())) {
    std::vector<Call> &Calls = callsOf({Id, Lane});
    if (IsCall)
      Calls.push_back({&I, Before});
    else if (!Calls.empty())
      Calls.pop_back();
  }
}

std::vector<SteppedLaunch::Access> SteppedRun::lastAccesses() const {
  const MemoryAccess &Last = Runner.lastStep().Access;
  std::vector<Access> All;
  if (!Last.touchesMemory() || Fault)
    return All;
  for (unsigned Lane : LanesOf(Last.Global | Last.Shared | Last.Private)) {
    uint32_t Window = hasLane(Last.Shared, Lane)    ? MyGPU::SharedWindow
                      : hasLane(Last.Private, Lane) ? MyGPU::PrivateWindow
                                                    : 0;
    All.push_back({{LastWarp, Lane},
                   Make_64(Window, 0) + Last.Addresses[Lane],
                   Last.Size,
                   Last.Kind != MemoryAccess::Store,
                   Last.Kind != MemoryAccess::Load});
  }
  return All;
}

SteppedLaunch::ThreadState SteppedRun::stateOf(ThreadId Thread) const {
  if (Thread.Warp.Block >= NumStarted)
    return {ThreadState::NotStarted};
  const Warp *W = find(Thread.Warp);
  ThreadState State;
  if (!W)
    return State;
  auto Try = [&](Group Part, ThreadState::KindType Kind) {
    if (!State.isLive() && hasLane(Part.Lanes, Thread.Lane))
      State = {Kind, offsetOf(Part.At), unsigned(callsOf(Thread).size())};
  };
  if (Thread.Warp == LastWarp)
    Try(Faulted, ThreadState::Running);
  Try(W->Lanes.running(), ThreadState::Running);
  for (const Group &Part : W->Lanes.ready())
    Try(Part, ThreadState::Ready);
  for (const Waiter &Part : W->Lanes.waiters())
    Try(Part, Part.For == Waiter::Barrier ? ThreadState::WaitsForBlock
                                          : ThreadState::WaitsForLanes);
  for (auto [Index, Open] : enumerate(W->Regions.regions())) {
    Try(Open.Arrived, ThreadState::WaitsForLanes);
    for (const Group &Part : W->Regions.waitingIn(Index))
      Try(Part, ThreadState::Ready);
  }
  return State;
}

std::optional<uint32_t> SteppedRun::readRegister(ThreadId Thread,
                                                 unsigned Depth,
                                                 uint64_t Number) const {
  const MyGPUDescriptor &Declared = Setup.Entry.Descriptor;
  auto Read = [&](auto &From) -> std::optional<uint32_t> {
    if (Number < Declared.Registers)
      return From.Rows[Warp::FirstGeneralRow + Number][Thread.Lane];
    if (uint64_t I = Number - RegisterId::Uniform;
        I < Declared.UniformRegisters)
      return From.Uniforms[I];
    if (uint64_t I = Number - RegisterId::Predicate; I < NumPredicates)
      return hasLane(From.Predicates[I], Thread.Lane);
    if (uint64_t I = Number - RegisterId::Barrier;
        I < (Setup.Machine.HasMaskStack ? 0 : NumBarriers))
      return From.Rows[I][Thread.Lane];
    return std::nullopt;
  };
  const std::vector<Call> &Calls = callsOf(Thread);
  return Depth < Calls.size() ? Read(*Calls[Depth].Before)
                              : Read(*find(Thread.Warp));
}

const uint8_t *SteppedRun::findByte(ThreadId Thread, uint64_t Address) const {
  Warp *W = find(Thread.Warp);
  uint32_t Offset = Lo_32(Address);
  if (Hi_32(Address) == MyGPU::PrivateWindow)
    return W && Offset < Setup.StackBytes ? W->Stacks.at(Thread.Lane, Offset)
                                          : nullptr;
  if (Hi_32(Address) == MyGPU::SharedWindow)
    return W && Offset < Setup.SharedBytes
               ? reinterpret_cast<uint8_t *>(W->Parent->SharedWords.data()) +
                     Offset
               : nullptr;
  Region Within = Runner.memory().regionBefore(Address);
  return Within.contains(Address, 1) ? Within.at(Address) : nullptr;
}

bool SteppedRun::read(ThreadId Thread, uint64_t Address,
                      MutableArrayRef<uint8_t> Bytes) const {
  for (uint8_t &Byte : Bytes) {
    const uint8_t *Found = findByte(Thread, Address++);
    if (!Found)
      return false;
    Byte = *Found;
  }
  return true;
}

Error SteppedRun::finish() {
  if (next())
    return errorCodeToError(
        std::make_error_code(std::errc::operation_canceled));
  return Fault ? Error(std::move(Fault)) : Error::success();
}

Error sim::runStepped(Executor &Runner) {
  SteppedRun Run(Runner);
  Runner.options().Control(Run);
  return Run.finish();
}
