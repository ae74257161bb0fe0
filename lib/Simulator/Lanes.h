//===-- Lanes.h - Sets of lanes and per-lane values ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_LANES_H
#define MYGPU_LIB_SIMULATOR_LANES_H

#include "Vectorized.h"
#include "llvm/ADT/bit.h"
#include <array>
#include <cstdint>

namespace mygpu::sim {

/// A set of the lanes of one warp. Its width is the width of a warp.
using LaneMask = uint32_t;

constexpr unsigned NumLanes = 32;
constexpr LaneMask AllLanes = ~LaneMask(0);

/// What storage holds before its first write. It is not zero, so that a program
/// which depends on it goes visibly wrong.
constexpr uint32_t JunkWord = 0xdeadbeef;

/// One value for each lane.
template <typename T> struct alignas(32) PerLane : std::array<T, NumLanes> {};

/// One per-thread register.
using LaneWords = PerLane<uint32_t>;

constexpr LaneMask laneBit(unsigned Lane) { return LaneMask(1) << Lane; }

/// The same as a table, which a host without vector shifts can still use.
inline constexpr LaneWords LaneBits = [] {
  LaneWords Bits = {};
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
    Bits[Lane] = laneBit(Lane);
  return Bits;
}();

constexpr bool hasLane(LaneMask Lanes, unsigned Lane) {
  return (Lanes & laneBit(Lane)) != 0;
}

inline unsigned firstLane(LaneMask Lanes) { return llvm::countr_zero(Lanes); }

/// The numbers of the lanes in a mask, as a range.
class LanesOf {
public:
  explicit LanesOf(LaneMask Lanes) : Rest(Lanes) {}

  LanesOf begin() const { return *this; }
  static LanesOf end() { return LanesOf(0); }
  unsigned operator*() const { return firstLane(Rest); }
  void operator++() { Rest &= Rest - 1; }
  bool operator!=(LanesOf Other) const { return Rest != Other.Rest; }

private:
  LaneMask Rest;
};

/// Copies \p Lanes of \p From, which is another register, to \p To.
MYGPU_INLINE void blend(LaneWords &__restrict To, const LaneWords &From,
                        LaneMask Lanes) {
  if (Lanes == AllLanes) {
    To = From;
    return;
  }
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
    To[Lane] ^= (To[Lane] ^ From[Lane]) & (Lanes & LaneBits[Lane] ? ~0U : 0);
}

/// The lanes in which \p Values holds \p Value.
MYGPU_INLINE LaneMask lanesEqualTo(const LaneWords &Values, uint32_t Value) {
  LaneMask Lanes = 0;
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
    Lanes |= LaneBits[Lane] & (Values[Lane] == Value ? ~0U : 0);
  return Lanes;
}

/// Calls \p Visit with each value that \p Values has within \p Lanes, and the
/// lanes that hold it, in order of their first lane.
template <typename Fn>
void forEachDistinct(const LaneWords &Values, LaneMask Lanes, Fn Visit) {
  while (Lanes) {
    uint32_t Value = Values[firstLane(Lanes)];
    LaneMask Same = lanesEqualTo(Values, Value) & Lanes;
    Lanes &= ~Same;
    Visit(Value, Same);
  }
}

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_LANES_H
