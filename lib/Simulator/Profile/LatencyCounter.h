//===-- LatencyCounter.h - How long a warp would take alone ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Other warps hide a warp's waits, so the charges cannot say how near the
/// launch is to running out of warps. This counter keeps two more clocks for
/// each warp. By one, the warp issues in order and has the machine to itself.
/// By the other, each instruction starts as soon as its sources are there, so
/// only true dependences take time.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_LATENCYCOUNTER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_LATENCYCOUNTER_H

#include "../Executor.h"
#include "Tally.h"
#include "llvm/ADT/BitVector.h"

namespace mygpu::sim {

class LatencyCounter {
public:
  /// \p Latency is that of the result, with no other warp in the queues.
  void add(Tally &T, const Step &Did, const Processor &Machine, Cycle Latency,
           bool ChangesPath);

  /// When the warp, if alone, could issue again.
  Cycle now() const { return Next; }
  void waitUntil(Cycle When) { Next = std::max(Next, When); }

  /// The instruction that last wrote \p Register, or null.
  Tally *writerOf(RegisterId Register) const {
    return Registers[Register.number()].Writer;
  }

private:
  struct Result {
    Tally *Writer = nullptr;
    /// When it is there, by each clock.
    Cycle InOrder = 0;
    Cycle ByDataflow = 0;
  };

  Cycle Next = 0;
  Cycle LongestChain = 0;
  std::array<Result, RegisterId::End> Registers;
  std::array<Result, ControlCode::NumScoreboards> Scoreboards;
  std::array<Cycle, llvm::MyGPU::NumPipes> PipeFreeAt = {};
  /// The instructions that the warp has issued, by their tallies' indices.
  llvm::BitVector Seen;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_LATENCYCOUNTER_H
