//===-- ShadowMemory.h - Who has accessed each shared word ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_SHADOWMEMORY_H
#define MYGPU_LIB_SIMULATOR_DEBUG_SHADOWMEMORY_H

#include "../Instruction.h"
#include "../MemoryAccess.h"
#include "VectorClocks.h"
#include "llvm/ADT/STLExtras.h"

namespace mygpu::sim {

/// One thread's access to some of one word.
struct ShadowAccess {
  const Instruction *At;
  VectorClocks::Epoch When;
  /// Its bytes, and for a store their value, in their place in the word.
  uint32_t Bits;
  uint32_t Value;
  MemoryAccess::KindType Kind;
  /// Which word of the access it is.
  uint8_t Part;
};

/// Each thread's latest access to each part of a word, by each instruction.
class AccessList {
public:
  void add(const ShadowAccess &New) {
    if (Accesses.size() == Accesses.capacity() && Accesses.size() > MinToPrune)
      dropSuperseded();
    Accesses.push_back(New);
  }
  void clear() { Accesses.clear(); }
  llvm::ArrayRef<ShadowAccess> all() const { return Accesses; }

private:
  /// Chosen: a shorter list is not worth sorting.
  static constexpr size_t MinToPrune = 32;

  void dropSuperseded() {
    auto KeyOf = [](const ShadowAccess &T) {
      return std::tuple(T.When.Thread, T.At, T.Bits, T.Part);
    };
    llvm::sort(Accesses, [&](const ShadowAccess &A, const ShadowAccess &B) {
      return std::pair(KeyOf(A), B.When.Time) <
             std::pair(KeyOf(B), A.When.Time);
    });
    auto IsSame = [&](const ShadowAccess &A, const ShadowAccess &B) {
      return KeyOf(A) == KeyOf(B);
    };
    Accesses.erase(llvm::unique(Accesses, IsSame), Accesses.end());
    Accesses.reserve(2 * Accesses.size());
  }

  llvm::SmallVector<ShadowAccess, 0> Accesses;
};

/// What the race checker knows of one word of shared memory.
struct ShadowWord {
  /// Forgets the accesses, if a barrier has opened since the last.
  void enter(uint64_t Now) {
    if (std::exchange(Interval, Now) == Now)
      return;
    Stores.clear();
    Loads.clear();
    Atomics.clear();
  }

  void addStore(const ShadowAccess &New) {
    for (ShadowAccess &Old : Stores)
      Old.Bits &= ~New.Bits;
    llvm::erase_if(Stores, [](const ShadowAccess &Old) { return !Old.Bits; });
    Stores.push_back(New);
  }

  uint32_t WrittenBits = 0;
  uint64_t Interval = 0;
  /// The last ordinary store to each byte.
  llvm::SmallVector<ShadowAccess, 0> Stores;
  AccessList Loads;
  AccessList Atomics;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_SHADOWMEMORY_H
