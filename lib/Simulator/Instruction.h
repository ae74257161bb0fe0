//===-- Instruction.h - An instruction, decoded for execution -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_INSTRUCTION_H
#define MYGPU_LIB_SIMULATOR_INSTRUCTION_H

#include "Lanes.h"
#include "MCTargetDesc/MyGPUControlCode.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "RegisterSet.h"

namespace mygpu::sim {

class Executor;
class CollectiveOp;

using llvm::MyGPU::ControlCode;
using llvm::MyGPU::Pipe;
using llvm::MyGPU::Processor;

/// What an opcode does.
struct InstrSemantics {
  /// Called when the guard is true in some running lane.
  void (*Execute)(Executor &) = nullptr;
  /// For a warp-level operation, called when all its lanes have arrived.
  void (*ExecuteCollective)(CollectiveOp &) = nullptr;
  /// Whether a lane's results depend on its own sources alone.
  bool IsFunctionOfLane = false;
  /// For a chained comparison, the lanes in which it would hold with no
  /// predicate.
  LaneMask (*CompareAlone)(const Executor &) = nullptr;
};

/// Returns no functions for an opcode that objects cannot hold.
InstrSemantics getSemantics(unsigned Opcode);

struct Operand {
  enum KindType : uint8_t {
    /// Also rz, urz and pt. As a result, it discards what is written.
    Immediate,
    /// A register or a barrier register. Index is its row in the warp.
    PerThread,
    Uniform,
    Predicate,
    /// A word of the constant bank. Index is its offset.
    Constant,
  };

  KindType Kind = Immediate;
  uint32_t Index = 0;
  /// Absolute value and negation, as the bits to clear and then to flip in the
  /// operand's highest word.
  uint32_t Clear = 0;
  uint32_t Flip = 0;
  uint64_t Value = 0;
};

/// Everything that would otherwise be worked out each time that it runs.
struct Instruction {
  /// An address is three sources: a register, a uniform register and an offset.
  static constexpr unsigned NumAddressParts = 3;
  static constexpr unsigned MaxSources = NumAddressParts + 2;
  static constexpr unsigned MaxResults = 2;

  InstrSemantics Semantics;
  uint32_t Address = 0;
  uint16_t Opcode = 0;

  Pipe Unit = {};
  bool IsScoreboarded = false;
  /// True if it reads through the register banks and their reuse latches.
  bool UsesBanks = false;
  bool WritesUniform = false;
  /// Until its result can be read on its own pipe, and on any other.
  uint16_t Latency = 0;
  uint16_t LatencyElsewhere = 0;
  uint16_t Interval = 0;
  ControlCode Control;

  /// How much of each resource a launch must have for this to run.
  uint16_t RegistersNeeded = 0;
  uint16_t UniformRegistersNeeded = 0;
  uint32_t BankBytesNeeded = 0;

  Operand Guard;
  /// In the order of the syntax.
  std::array<Operand, MaxResults> Results;
  std::array<Operand, MaxSources> Sources;

  /// The guard is in neither Reads nor Writes, but it is in Touches.
  RegisterSet Touches;
  RegisterSet Reads;
  RegisterSet Writes;
  /// Sources that are not read until after issue.
  RegisterSet LateReads;
  RegisterSpan GuardSpan;
  std::array<RegisterSpan, MaxResults> ResultSpans;
  /// The registers that slots a, b and c read through the banks.
  std::array<RegisterSpan, ControlCode::NumReuseSlots> SlotSpans;

  /// What it does with its address, if it has one, and the registers of that.
  enum AccessRole : uint8_t { NoAccess, Reader, Writer } Role = NoAccess;
  bool IsAtomic = false;
  bool IsCompareAndSwap = false;
  std::array<RegisterSpan, NumAddressParts - 1> AddressSpans;

  /// False for bytes that are no instruction.
  bool isValid() const { return Interval != 0; }

  /// The registers that this leaves in the reuse latch of \p Slot.
  RegisterSpan keptIn(unsigned Slot) const {
    return Control.ReuseMask >> Slot & 1 ? SlotSpans[Slot] : RegisterSpan();
  }
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_INSTRUCTION_H
