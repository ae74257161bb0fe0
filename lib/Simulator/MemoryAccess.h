//===-- MemoryAccess.h - What an instruction asked of memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_MEMORYACCESS_H
#define MYGPU_LIB_SIMULATOR_MEMORYACCESS_H

#include "Lanes.h"
#include "llvm/ADT/StringRef.h"

namespace mygpu::sim {

using Cycle = uint64_t;

/// In bytes.
constexpr uint64_t WidestAccess = 16;

/// What the source asked of an access.
enum class Strength : uint8_t { Plain, Volatile, BlockAtomic, Atomic };

enum class MemorySpace : uint8_t { Global, Shared, Private, Constant };

inline llvm::StringRef nameOf(MemorySpace Space) {
  return std::array{"global", "shared", "private", "constant"}[unsigned(Space)];
}

/// What the timing model and the checks know of a load, a store or an atomic.
struct MemoryAccess {
  enum KindType : uint8_t { None, Load, Store, Atomic, Fence };

  static llvm::StringRef nameOf(KindType Kind) {
    return Kind == Load ? "load" : Kind == Store ? "store" : "atomic";
  }

  bool touchesMemory() const { return Kind != None && Kind != Fence; }

  bool isPlain() const { return Form == Strength::Plain; }

  MemorySpace spaceOf(unsigned Lane) const {
    return hasLane(Global, Lane)    ? MemorySpace::Global
           : hasLane(Shared, Lane)  ? MemorySpace::Shared
           : hasLane(Private, Lane) ? MemorySpace::Private
                                    : MemorySpace::Constant;
  }

  KindType Kind = None;
  Strength Form = Strength::Plain;
  /// Bytes for each lane.
  unsigned Size = 0;
  /// The lanes that reach each space. A generic access may reach several.
  LaneMask Global = 0;
  LaneMask Shared = 0;
  LaneMask Private = 0;
  LaneMask Constant = 0;
  /// Each lane's address within its space.
  PerLane<uint64_t> Addresses;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_MEMORYACCESS_H
