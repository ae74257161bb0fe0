//===-- SteppedLaunch.h - Run a launch one instruction at a time ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a debugger needs of the simulator. All the blocks that the machine can
/// hold start at once, and the caller chooses the warp for each instruction.
/// RunOptions::Control gets one.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_STEPPEDLAUNCH_H
#define MYGPU_STEPPEDLAUNCH_H

#include "mygpu/Simulator.h"

namespace mygpu {

/// Blocks, and the threads of a block, are numbered with x varying fastest.
struct WarpId {
  uint64_t Block = 0;
  unsigned Index = 0;

  bool operator==(WarpId Other) const {
    return Block == Other.Block && Index == Other.Index;
  }
  bool operator<(WarpId Other) const {
    return std::tie(Block, Index) < std::tie(Other.Block, Other.Index);
  }
};

struct ThreadId {
  WarpId Warp;
  unsigned Lane = 0;

  bool operator==(ThreadId Other) const {
    return Warp == Other.Warp && Lane == Other.Lane;
  }
};

class SteppedLaunch {
public:
  /// The lanes of a warp that go next.
  struct Turn {
    /// From the start of the code section, as is every offset here.
    uint64_t Offset = 0;
    /// None if the warp cannot run.
    uint64_t Lanes = 0;
    /// Those for which it is not skipped. A branch is skipped for none.
    uint64_t Active = 0;
  };

  struct ThreadState {
    enum KindType : uint8_t {
      /// It goes next in its warp.
      Running,
      /// Other lanes of the warp go first.
      Ready,
      WaitsForLanes,
      WaitsForBlock,
      Exited,
      NotStarted,
    } Kind = Exited;
    uint64_t Offset = 0;
    /// How many calls it is within.
    unsigned Depth = 0;

    bool isLive() const { return Kind < Exited; }
  };

  struct Access {
    ThreadId Thread;
    /// A generic address.
    uint64_t Address;
    unsigned Size;
    bool Reads, Writes;
  };

  virtual ~SteppedLaunch() = default;

  virtual unsigned warpSize() const = 0;
  /// In rising order.
  virtual std::vector<uint64_t> residentBlocks() const = 0;

  /// The warp that an untimed run would choose, shuffled or not. There is none
  /// once the launch has ended or faulted.
  virtual std::optional<WarpId> next() = 0;
  virtual Turn turnOf(WarpId Warp) const = 0;
  /// Runs the turn of \p Warp, which must have lanes.
  virtual void step(WarpId Warp) = 0;
  /// What the last step did to memory.
  virtual std::vector<Access> lastAccesses() const = 0;
  /// Null unless it has faulted. The lanes whose instruction faulted are shown
  /// as they were before it.
  virtual const KernelFault *fault() const = 0;

  virtual ThreadState stateOf(ThreadId Thread) const = 0;
  /// Where a live thread made the call that took it beyond \p Depth.
  virtual uint64_t callAt(ThreadId Thread, unsigned Depth) const = 0;
  /// A live thread's register as it is now or, for a smaller \p Depth than its
  /// own, as it was at that call. \p Number is DWARF's.
  virtual std::optional<uint32_t> readRegister(ThreadId Thread, unsigned Depth,
                                               uint64_t Number) const = 0;
  /// Reads at a generic address, as \p Thread would. False if it could not.
  virtual bool read(ThreadId Thread, uint64_t Address,
                    llvm::MutableArrayRef<uint8_t> Bytes) const = 0;
  virtual llvm::ArrayRef<uint8_t> constantBank() const = 0;
  /// Empty if no instruction starts there.
  virtual std::string disassemble(uint64_t Offset) const = 0;
};

} // namespace mygpu

#endif // MYGPU_STEPPEDLAUNCH_H
