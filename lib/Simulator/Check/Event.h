//===-- Event.h - What the checks remember of an instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_EVENT_H
#define MYGPU_LIB_SIMULATOR_CHECK_EVENT_H

#include "../Instruction.h"
#include "../MemoryAccess.h"

namespace mygpu::sim {

/// Counts the synchronizations of a launch, from 1.
using Time = uint64_t;

constexpr unsigned WordBytes = sizeof(uint32_t);

/// The runs of one instruction by one warp between two synchronizations.
struct Event {
  const Instruction *At = nullptr;
  /// If that lies in a built-in function, the call on the user's line.
  const Instruction *Caller = nullptr;
  /// The warp's last synchronization.
  Time When = 0;
  /// Its place in the grid, x varying fastest.
  uint64_t Block = 0;
  uint16_t Warp = 0;

  /// The rest is for an access.
  MemoryAccess::KindType Kind = MemoryAccess::None;
  Strength Form = Strength::Plain;
  uint8_t Size = 0;
  /// As LoadTraits has them.
  bool IsBlind = false;
  bool IsPeek = false;
  /// If its value may be discarded, the bit that follows that.
  uint16_t Origin = 0;

  bool isPlain() const { return Form == Strength::Plain; }
  /// Whether it is atomic or volatile, and writes.
  bool isUpdate() const { return !isPlain() && Kind != MemoryAccess::Load; }

  /// The members that are left out follow from the instruction.
  bool operator==(const Event &Other) const {
    return At == Other.At && Caller == Other.Caller && When == Other.When &&
           Block == Other.Block && Warp == Other.Warp && Origin == Other.Origin;
  }
};

/// One thread's part in an event.
struct Party : Event {
  unsigned Lane = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_EVENT_H
