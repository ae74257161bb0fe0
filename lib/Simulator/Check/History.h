//===-- History.h - The last accesses to each byte of a memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Shadow memory with a bounded number of accesses for each cell, as in
/// ThreadSanitizer (Serebryany and Iskhodzhanov, WBIA 2009). The lanes of a
/// warp share one Event, so a cell needs only a word for each access. A page's
/// cells are as wide as the narrowest access that the page has seen.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_HISTORY_H
#define MYGPU_LIB_SIMULATOR_CHECK_HISTORY_H

#include "Event.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <vector>

namespace mygpu::sim {

class History {
public:
  /// A Party: an event's number times MaxLanes, plus a lane. Zero is none. The
  /// bits from RefBits up are the user's.
  using Ref = uint32_t;
  static constexpr unsigned RefBits = 30;

  /// A cell keeps its last plain store, and two each of its loads and updates:
  /// the latest, and the one whose thread is farthest from that.
  enum Slot : uint8_t { Store, Load, FarLoad, Update, FarUpdate, NumSlots };

  class Page {
  public:
    static constexpr unsigned Bytes = 4096;

    /// A cell has two to the power of this many bytes.
    unsigned shift() const { return Shift; }
    /// One for each cell, or null if the page has seen no such access.
    Ref *find(Slot Which) {
      return Slots[Which].empty() ? nullptr : Slots[Which].data();
    }
    Ref *make(Slot Which) {
      if (LLVM_UNLIKELY(Slots[Which].empty()))
        Slots[Which].resize(Bytes >> Shift);
      return Slots[Which].data();
    }

  private:
    friend class History;
    void splitCells(unsigned CellBytes);

    unsigned Shift = llvm::ConstantLog2<WidestAccess>();
    std::array<std::vector<Ref>, NumSlots> Slots;
  };

  History() : Events(1) {}

  /// Returns lane 0 of \p New. Other references that the caller holds lapse.
  Ref intern(const Event &New);
  const Event &eventOf(Ref Access) const { return Events[numberOf(Access)]; }
  static unsigned numberOf(Ref Access) {
    return Access % (1U << RefBits) / MaxLanes;
  }
  static unsigned laneOf(Ref Access) { return Access % MaxLanes; }

  /// The page of an aligned access, with cells that are no wider than that.
  Page &pageOf(uint64_t Address, unsigned Size) {
    uint64_t Number = Address / Page::Bytes;
    auto &[Known, Found] = RecentPages[Number % RecentPages.size()];
    if (LLVM_UNLIKELY(!Found || Known != Number))
      std::tie(Known, Found) = std::pair(Number, &makePage(Number));
    if (LLVM_UNLIKELY(!(Size >> Found->Shift)))
      Found->splitCells(Size);
    return *Found;
  }

  /// Forgets every access, but keeps the host's memory.
  void clear();

private:
  Page &makePage(uint64_t Number);
  void collectEvents();
  template <typename Fn> void forEachRef(Fn Visit);

  std::vector<Event> Events;
  size_t NextCollection = 0;
  std::array<uint32_t, 256> RecentEvents = {};
  llvm::DenseMap<uint64_t, std::unique_ptr<Page>> Pages;
  std::array<std::pair<uint64_t, Page *>, 61> RecentPages = {};
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_HISTORY_H
