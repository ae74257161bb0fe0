//===-- MyGPUControlCode.h - When an instruction may issue ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The hardware has no interlocks. The last operand of every instruction is an
/// immediate that says what to wait for, and what to signal.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUCONTROLCODE_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUCONTROLCODE_H

#include "llvm/ADT/Bitfields.h"
#include <cstdint>
#include <optional>

namespace llvm::MyGPU {

struct ControlCode {
  /// These three follow from the encoding, and so hold for every processor.
  static constexpr unsigned MaxStall = 15;
  static constexpr unsigned NumScoreboards = 6;
  static constexpr unsigned NumReuseSlots = 3;

  static constexpr unsigned AllScoreboards = (1U << NumScoreboards) - 1;

  /// Cycles before this warp issues again. Zero means that no code has been
  /// assigned yet, and is invalid in an object.
  unsigned Stall = 0;
  /// Lets the sub-core turn to another warp.
  bool Yield = false;
  /// Signalled when the result has been written.
  std::optional<unsigned> WriteScoreboard;
  /// Signalled when the sources have been read.
  std::optional<unsigned> ReadScoreboard;
  /// Bit N waits for scoreboard N.
  unsigned WaitMask = 0;
  /// Bits 0, 1 and 2 keep the registers of slots a, b and c for the next
  /// instruction.
  unsigned ReuseMask = 0;

  uint32_t encode() const {
    uint32_t Bits = 0;
    Bitfield::set<StallBits>(Bits, Stall);
    Bitfield::set<YieldBit>(Bits, Yield);
    Bitfield::set<WriteBits>(Bits, WriteScoreboard ? *WriteScoreboard + 1 : 0);
    Bitfield::set<ReadBits>(Bits, ReadScoreboard ? *ReadScoreboard + 1 : 0);
    Bitfield::set<WaitBits>(Bits, WaitMask);
    Bitfield::set<ReuseBits>(Bits, ReuseMask);
    return Bits;
  }

  static ControlCode decode(uint32_t Bits) {
    ControlCode Code;
    Code.Stall = Bitfield::get<StallBits>(Bits);
    Code.Yield = Bitfield::get<YieldBit>(Bits);
    if (unsigned Biased = Bitfield::get<WriteBits>(Bits))
      Code.WriteScoreboard = Biased - 1;
    if (unsigned Biased = Bitfield::get<ReadBits>(Bits))
      Code.ReadScoreboard = Biased - 1;
    Code.WaitMask = Bitfield::get<WaitBits>(Bits);
    Code.ReuseMask = Bitfield::get<ReuseBits>(Bits);
    return Code;
  }

  /// True if an object may hold this code.
  bool isValid() const {
    return Stall != 0 && WriteScoreboard.value_or(0) < NumScoreboards &&
           ReadScoreboard.value_or(0) < NumScoreboards;
  }

private:
  using StallBits = Bitfield::Element<unsigned, 0, 4>;
  using YieldBit = Bitfield::Element<bool, 4, 1>;
  using WriteBits = Bitfield::Element<unsigned, 5, 3>;
  using ReadBits = Bitfield::Element<unsigned, 8, 3>;
  using WaitBits = Bitfield::Element<unsigned, 11, NumScoreboards>;
  using ReuseBits = Bitfield::Element<unsigned, 17, NumReuseSlots>;
};

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUCONTROLCODE_H
