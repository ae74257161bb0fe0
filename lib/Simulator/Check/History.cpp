//===-- History.cpp - The last accesses to each byte of a memory ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "History.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mygpu::sim;

constexpr size_t MaxEvents = (1U << History::RefBits) / MaxLanes;
// Chosen, so that a collection is repaid: its least gain, in all and by page.
constexpr size_t SpareEvents = 1024;
constexpr size_t SpareEventsPerPage = 64;

void History::Page::splitCells(unsigned CellBytes) {
  unsigned Pieces = (1U << Shift) / CellBytes;
  Shift = Log2_32(CellBytes);
  for (std::vector<Ref> &Refs : Slots) {
    std::vector<Ref> Whole = std::exchange(Refs, {});
    Refs.reserve(Whole.size() * Pieces);
    for (Ref Each : Whole)
      Refs.insert(Refs.end(), Pieces, Each);
  }
}

History::Page &History::makePage(uint64_t Number) {
  std::unique_ptr<Page> &Found = Pages[Number];
  if (!Found)
    Found = std::make_unique<Page>();
  return *Found;
}

template <typename Fn> void History::forEachRef(Fn Visit) {
  for (std::unique_ptr<Page> &Each : make_second_range(Pages))
    for (std::vector<Ref> &Refs : Each->Slots)
      for_each(Refs, Visit);
}

/// Drops the events that no cell refers to.
void History::collectEvents() {
  std::vector<uint32_t> Numbers(Events.size());
  forEachRef([&](Ref Access) { Numbers[numberOf(Access)] = 1; });
  uint32_t NumKept = 0;
  Numbers[0] = 1;
  for (auto [Old, Number] : enumerate(Numbers)) {
    if (!Number)
      continue;
    Events[NumKept] = Events[Old];
    Number = NumKept++;
  }
  forEachRef([&](Ref &Access) {
    Access -= (numberOf(Access) - Numbers[numberOf(Access)]) * MaxLanes;
  });
  Events.resize(NumKept);
  RecentEvents = {};
  // To forget an access may hide a race, but cannot invent one.
  if (NumKept > MaxEvents / 2)
    clear();
  NextCollection = 2 * Events.size();
}

History::Ref History::intern(const Event &New) {
  uint32_t &Recent = RecentEvents[New.At->Address / MyGPU::InstructionBytes %
                                  RecentEvents.size()];
  if (Events[Recent] == New)
    return Recent * MaxLanes;
  if (Events.size() >=
      std::min(MaxEvents, NextCollection + SpareEvents +
                              SpareEventsPerPage * Pages.size()))
    collectEvents();
  Recent = Events.size();
  Events.push_back(New);
  return Recent * MaxLanes;
}

void History::clear() {
  if (Events.size() == 1)
    return;
  for (std::unique_ptr<Page> &Each : make_second_range(Pages))
    for (std::vector<Ref> &Refs : Each->Slots)
      Refs.clear();
  Events.resize(1);
  NextCollection = 0;
  RecentEvents = {};
}
