//===-- Forecaster.cpp - What lanes will hold, where that is sure ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Forecaster.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

constexpr unsigned WordBytes = sizeof(uint32_t);
constexpr unsigned FirstStackWord = RegisterId::End;

/// \p Number must be a general or a barrier register's.
static uint32_t *rowOf(Warp &W, unsigned Number) {
  return W.Rows[Number < RegisterId::Uniform ? Warp::FirstGeneralRow + Number
                                             : Number - RegisterId::Barrier];
}

static Cell cellOf(Warp &W, unsigned Number, unsigned NumLanes) {
  Cell Now = {{}, AllLanes};
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane) {
    uint32_t &Value = Now.Values[Lane];
    if (Number >= FirstStackWord)
      std::memcpy(&Value,
                  W.Stacks.at(Lane, (Number - FirstStackWord) * WordBytes),
                  WordBytes);
    else if (Number < RegisterId::Uniform || Number >= RegisterId::Barrier)
      Value = rowOf(W, Number)[Lane];
    else if (Number < RegisterId::Predicate)
      Value = W.Uniforms[Number - RegisterId::Uniform];
    else
      Value = hasLane(W.Predicates[Number - RegisterId::Predicate], Lane);
  }
  return Now;
}

static LaneMask lanesNotZero(const Cell &Predicate) {
  LaneMask Lanes = 0;
  for (Slice Part : SlicesOf(AllLanes))
    Lanes |= Part.inWarp(lanesDifferentFrom(&Predicate.Values[Part.First], 0));
  return Lanes;
}

Forecaster::Forecaster(Executor &Rehearser, Warp &Present,
                       MemoryForecast &Memory)
    : Rehearser(Rehearser), Present(Present), Memory(Memory) {
  Spare.start(Rehearser.launch(), *Present.Parent, Present.Index);
}

Cell Forecaster::read(const Forecast &State, unsigned Number) const {
  auto Entry = State.Written.find(Number);
  return Entry == State.Written.end()
             ? cellOf(Present, Number, Rehearser.launch().Machine.WarpSize)
             : Entry->second;
}

void Forecaster::write(Forecast &State, unsigned Number, const Cell &New,
                       LaneMask Lanes) const {
  Cell Mixed = read(State, Number);
  blend(Mixed.Values.data(), New.Values.data(), Lanes);
  Mixed.Known = (Mixed.Known & ~Lanes) | (New.Known & Lanes);
  State.Written[Number] = Mixed;
}

Forecaster::Outcomes Forecaster::guardOf(const Forecast &State,
                                         const Instruction &I) const {
  Outcomes Guard = {State.Lanes, 0};
  if (I.GuardSpan) {
    Cell Predicate = read(State, I.GuardSpan.first().number());
    LaneMask True = lanesNotZero(Predicate);
    Guard = {State.Lanes & (True | ~Predicate.Known),
             State.Lanes & ~(True & Predicate.Known)};
  }
  return I.Guard.Flip ? Outcomes{Guard.False, Guard.True} : Guard;
}

bool Forecaster::merge(Forecast &Into, const Forecast &From,
                       LaneMask Lanes) const {
  for (unsigned Number : make_first_range(From.Written))
    if (!Into.Written.count(Number))
      Into.Written[Number] = read(Into, Number);

  LaneMask Newcomers = Lanes & ~Into.Lanes;
  bool Changed = Newcomers;
  for (auto &[Number, Ours] : Into.Written) {
    Cell Theirs = read(From, Number);
    for (unsigned Lane : LanesOf(Lanes & Into.Lanes & Ours.Known)) {
      if (hasLane(Theirs.Known, Lane) &&
          Ours.Values[Lane] == Theirs.Values[Lane])
        continue;
      Ours.Known &= ~laneBit(Lane);
      Changed = true;
    }
    write(Into, Number, Theirs, Newcomers);
  }
  Into.Lanes |= Lanes;
  return Changed;
}

/// Copies \p Registers to the spare warp. Returns those of \p Lanes in which
/// all are known.
LaneMask Forecaster::loadSpare(const Forecast &State,
                               const RegisterSet &Registers, LaneMask Lanes) {
  Registers.forEach([&](unsigned Number) {
    Cell Source = read(State, Number);
    Lanes &= Source.Known;
    if (!Lanes)
      return;
    if (Number < RegisterId::Uniform || Number >= RegisterId::Barrier) {
      blend(rowOf(Spare, Number), Source.Values.data(), Lanes);
    } else if (Number < RegisterId::Predicate) {
      Spare.Uniforms[Number - RegisterId::Uniform] =
          Source.Values[firstLane(Lanes)];
      Lanes = lanesLikeFirst(Source.Values.data(), Lanes);
    } else {
      Spare.Predicates[Number - RegisterId::Predicate] = lanesNotZero(Source);
    }
  });
  return Lanes;
}

bool Forecaster::apply(Forecast &State, const Instruction &I, Outcomes Guard) {
  // Any other result depends on the time, or on other lanes.
  LaneMask Known = 0;
  if (I.Role != Instruction::NoAccess) {
    std::optional<LaneMask> Loaded = access(State, I, Guard);
    if (!Loaded)
      return false;
    Known = *Loaded;
  } else if (I.Semantics.IsFunctionOfLane || I.Opcode == MyGPU::S2R) {
    Known = loadSpare(State, I.Reads, Guard.True);
    if (Known && !Rehearser.rehearse(Spare, I, Known))
      return false;
  }

  I.Writes.forEach([&](unsigned Number) {
    Cell Result = cellOf(Spare, Number, Rehearser.launch().Machine.WarpSize);
    Result.Known = Known & ~Guard.False;
    write(State, Number, Result, Guard.True);
  });
  return true;
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static unsigned numWordsOf(const MemoryAccess &Access) {
  return divideCeil(Access.Size, WordBytes);
}

std::pair<const Block *, uint64_t> Forecaster::wordOf(unsigned Lane,
                                                      unsigned Part) const {
  const MemoryAccess &Access = Rehearser.lastStep().Access;
  return {hasLane(Access.Shared, Lane) ? Present.Parent : nullptr,
          Access.Addresses[Lane] / WordBytes + Part};
}

/// Fills the proxies with what the access would find, and points \p Located at
/// them. Returns the lanes in which that is known.
LaneMask Forecaster::redirect(const Forecast &State,
                              Executor::Locations &Located) {
  const MemoryAccess &Access = Rehearser.lastStep().Access;
  LaneMask Known = Rehearser.active();
  if (!Memory.CoversGlobal)
    Known &= ~Access.Global;
  for (unsigned Lane : LanesOf(Rehearser.active())) {
    Proxy &Words = Proxies[Lane] = {};
    auto *Bytes = reinterpret_cast<uint8_t *>(Words.data()) +
                  Access.Addresses[Lane] % WordBytes;
    if (hasLane(Known, Lane))
      std::memcpy(Bytes, Located[Lane], Access.Size);
    Located[Lane] = Bytes;
    if (Memory.CoversGlobal && hasLane(Access.Global, Lane))
      Memory.Touched.insert(Access.Addresses[Lane]);

    for (unsigned Part = 0; Part != numWordsOf(Access); ++Part) {
      if (hasLane(Access.Private, Lane)) {
        Cell Stacked = read(State, FirstStackWord + wordOf(Lane, Part).second);
        Words[Part] = Stacked.Values[Lane];
        Known &= Stacked.Known | ~laneBit(Lane);
      } else if (Memory.Changing.contains(wordOf(Lane, Part))) {
        Known &= ~laneBit(Lane);
      }
    }
  }
  return Known;
}

/// Notes what a store or an atomic has left in the proxies, which is sure in
/// the lanes \p Known. They held \p Before.
void Forecaster::commit(Forecast &State, const PerLane<Proxy> &Before,
                        LaneMask Known, LaneMask MaySkip) {
  const MemoryAccess &Access = Rehearser.lastStep().Access;
  for (unsigned Lane : LanesOf(Rehearser.active())) {
    for (unsigned Part = 0; Part != numWordsOf(Access); ++Part) {
      if (hasLane(Access.Private, Lane)) {
        Cell Stacked = {{}, Known & ~MaySkip};
        Stacked.Values[Lane] = Proxies[Lane][Part];
        write(State, FirstStackWord + wordOf(Lane, Part).second, Stacked,
              laneBit(Lane));
      } else if (!hasLane(Known, Lane) ||
                 Proxies[Lane][Part] != Before[Lane][Part]) {
        Memory.Changing.insert(wordOf(Lane, Part));
      }
    }
  }
}

/// Returns the lanes in which the result is known, unless apply() must fail.
std::optional<LaneMask>
Forecaster::access(Forecast &State, const Instruction &I, Outcomes Guard) {
  RegisterSet Address;
  for (RegisterSpan Part : I.AddressSpans)
    Address |= Part;
  LaneMask Aimed = loadSpare(State, Address, Guard.True);
  if (I.Role == Instruction::Writer && Aimed != Guard.True)
    return std::nullopt;
  if (!Aimed)
    return 0;
  LaneMask DataKnown = loadSpare(State, I.Reads, Aimed);

  LaneMask Known = 0;
  PerLane<Proxy> Before;
  if (!Rehearser.rehearse(Spare, I, Aimed, [&](Executor::Locations &Located) {
        Known = redirect(State, Located);
        Before = Proxies;
      }))
    return std::nullopt;

  const MemoryAccess &Access = Rehearser.lastStep().Access;
  // A kernel that is meant never to end may be serving the host.
  if (I.Role == Instruction::Writer && Access.Global && !Memory.CoversGlobal)
    return std::nullopt;
  if (Access.Kind != MemoryAccess::Store)
    HasPolled |= (Known & (Access.Shared | Access.Global)) != 0;
  else if (Access.Size >= WordBytes)
    Known |= Access.Private; // Nothing is left of the old words.
  if (I.Role == Instruction::Writer)
    commit(State, Before, Known & DataKnown, Guard.False);
  return Known;
}
