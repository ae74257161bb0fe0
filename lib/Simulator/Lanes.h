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
#include <cstring>

namespace mygpu::sim {

/// A set of the lanes of one warp.
using LaneMask = uint64_t;

/// The widest warp. A narrower one has only the low lanes.
constexpr unsigned MaxLanes = 64;
constexpr LaneMask AllLanes = ~LaneMask(0);

/// Loops go over a slice of this many lanes at a time. The host's compiler can
/// then vectorize them once, for warps of every width.
constexpr unsigned SliceLanes = 16;
constexpr uint32_t WholeSlice = (LaneMask(1) << SliceLanes) - 1;

/// What storage holds before its first write. It is not zero, so that a program
/// which depends on it goes visibly wrong.
constexpr uint32_t JunkWord = 0xdeadbeef;

/// One value for each lane.
template <typename T> struct alignas(32) PerLane : std::array<T, MaxLanes> {};

using LaneWords = PerLane<uint32_t>;
struct alignas(64) SliceWords : std::array<uint32_t, SliceLanes> {};

constexpr LaneMask laneBit(unsigned Lane) { return LaneMask(1) << Lane; }

/// The same as a table, which a host without vector shifts can still use.
inline constexpr SliceWords SliceBits = [] {
  SliceWords Bits = {};
  for (unsigned Lane = 0; Lane != SliceLanes; ++Lane)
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

/// Some lanes of one slice.
struct Slice {
  /// The number of the slice's lowest lane, which is bit 0 of Lanes.
  unsigned First;
  uint32_t Lanes;

  LaneMask inWarp(uint32_t Bits) const { return LaneMask(Bits) << First; }
};

/// The slices up to the last that has lanes of a mask, as a range.
class SlicesOf {
public:
  explicit SlicesOf(LaneMask Lanes) : Rest(Lanes) {}

  SlicesOf begin() const { return *this; }
  static SlicesOf end() { return SlicesOf(0); }
  Slice operator*() const { return {First, uint32_t(Rest) & WholeSlice}; }
  void operator++() {
    First += SliceLanes;
    Rest >>= SliceLanes;
  }
  bool operator!=(SlicesOf Other) const { return Rest != Other.Rest; }

private:
  LaneMask Rest;
  unsigned First = 0;
};

/// Copies \p Lanes of the slice at \p From to another at \p To.
MYGPU_INLINE void blendSlice(uint32_t *__restrict To, const uint32_t *From,
                             uint32_t Lanes) {
  if (Lanes == WholeSlice) {
    std::memcpy(To, From, sizeof(SliceWords));
    return;
  }
  for (unsigned Lane = 0; Lane != SliceLanes; ++Lane)
    To[Lane] ^= (To[Lane] ^ From[Lane]) & (Lanes & SliceBits[Lane] ? ~0U : 0);
}

/// The same for a whole register.
MYGPU_INLINE void blend(uint32_t *To, const uint32_t *From, LaneMask Lanes) {
  for (Slice Part : SlicesOf(Lanes))
    blendSlice(To + Part.First, From + Part.First, Part.Lanes);
}

/// The lanes of the slice at \p Values that differ from \p Value in \p Bits.
MYGPU_INLINE uint32_t lanesDifferentFrom(const uint32_t *Values, uint32_t Value,
                                         uint32_t Bits = ~0U) {
  uint32_t Lanes = 0;
  for (unsigned Lane = 0; Lane != SliceLanes; ++Lane)
    Lanes |= SliceBits[Lane] & ((Values[Lane] ^ Value) & Bits ? ~0U : 0);
  return Lanes;
}

/// Those of \p Lanes in which \p Values has the same \p Bits as in the first.
MYGPU_INLINE LaneMask lanesLikeFirst(const uint32_t *Values, LaneMask Lanes,
                                     uint32_t Bits = ~0U) {
  uint32_t Value = Values[firstLane(Lanes)];
  for (Slice Part : SlicesOf(Lanes))
    Lanes &= ~Part.inWarp(lanesDifferentFrom(Values + Part.First, Value, Bits));
  return Lanes;
}

/// Calls \p Visit with each value that \p Values has within \p Lanes, and the
/// lanes that hold it, in order of their first lane.
template <typename Fn>
void forEachDistinct(const uint32_t *Values, LaneMask Lanes, Fn Visit) {
  while (Lanes) {
    LaneMask Same = lanesLikeFirst(Values, Lanes);
    Lanes &= ~Same;
    Visit(Values[firstLane(Same)], Same);
  }
}

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_LANES_H
