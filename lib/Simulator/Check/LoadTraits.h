//===-- LoadTraits.h - What the code does with a loaded value -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Machine code does not say what the source meant by a load. The code that
/// follows it shows enough.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_LOADTRAITS_H
#define MYGPU_LIB_SIMULATOR_CHECK_LOADTRAITS_H

#include "../Instruction.h"

namespace mygpu::sim {

class Program;

struct LoadTraits {
  /// \p I is a load or an atomic.
  LoadTraits(const Program &Code, const Instruction &I);

  /// A bit for each word of the result that is ever read. The compiler may have
  /// made a load wider than the source's.
  uint8_t LiveWords = 0;
  /// The value is stored before anything tests it, so the load is not a poll.
  bool IsBlind = false;
  /// It goes into a compare-and-swap first, as in a loop of those.
  bool FeedsSwap = false;
  /// It is not blind, and an atomic follows it with no barrier between.
  bool IsPeek = false;
  /// Some lanes may skip the store that it goes into. Triton has several
  /// threads compute an element, and one of them store it.
  bool MayBeDropped = false;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_LOADTRAITS_H
