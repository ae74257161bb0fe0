//===-- WordHistory.h - Who has touched a word of shared memory -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_WORDHISTORY_H
#define MYGPU_LIB_SIMULATOR_DEBUG_WORDHISTORY_H

#include "../Instruction.h"
#include "../MemoryAccess.h"
#include "ThreadOrder.h"
#include "llvm/ADT/STLExtras.h"

namespace mygpu::sim {

/// One thread's access to some of one word.
struct Touch {
  const Instruction *At;
  ThreadOrder::Moment When;
  /// Its bytes, and for a store their value, in their place in the word.
  uint32_t Bits;
  uint32_t Value;
  MemoryAccess::KindType Kind;
  /// Which word of the access it is.
  uint8_t Part;
};

/// Each thread's latest touch of each part of a word, by each instruction.
class TouchList {
public:
  void add(const Touch &New) {
    if (Touches.size() == Touches.capacity() && Touches.size() > NumLanes)
      dropSuperseded();
    Touches.push_back(New);
  }
  void clear() { Touches.clear(); }
  llvm::ArrayRef<Touch> all() const { return Touches; }

private:
  void dropSuperseded() {
    auto KeyOf = [](const Touch &T) {
      return std::tuple(T.When.Thread, T.At, T.Bits, T.Part);
    };
    llvm::sort(Touches, [&](const Touch &A, const Touch &B) {
      return std::pair(KeyOf(A), B.When.Time) <
             std::pair(KeyOf(B), A.When.Time);
    });
    auto IsSame = [&](const Touch &A, const Touch &B) {
      return KeyOf(A) == KeyOf(B);
    };
    Touches.erase(llvm::unique(Touches, IsSame), Touches.end());
    Touches.reserve(2 * Touches.size());
  }

  llvm::SmallVector<Touch, 0> Touches;
};

struct WordHistory {
  /// Forgets the touches, if a barrier has opened since the last.
  void enter(uint64_t Now) {
    if (std::exchange(Interval, Now) == Now)
      return;
    Stores.clear();
    Loads.clear();
    Atomics.clear();
  }

  void addStore(const Touch &New) {
    for (Touch &Old : Stores)
      Old.Bits &= ~New.Bits;
    llvm::erase_if(Stores, [](const Touch &Old) { return !Old.Bits; });
    Stores.push_back(New);
  }

  uint32_t WrittenBits = 0;
  uint64_t Interval = 0;
  /// The last ordinary store to each byte.
  llvm::SmallVector<Touch, 0> Stores;
  TouchList Loads;
  TouchList Atomics;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_WORDHISTORY_H
