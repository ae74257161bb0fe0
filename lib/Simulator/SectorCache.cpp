//===-- SectorCache.cpp - The tags of a data cache ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectorCache.h"
#include "mygpu/Check.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mygpu::sim;

SectorCache::SectorCache(unsigned NumLines, unsigned NumWays,
                         unsigned SectorsPerLine)
    : NumWays(NumWays), SectorsPerLine(SectorsPerLine),
      IndexBits(Log2_32(NumLines / NumWays)), Tags(NumLines),
      Sectors(size_t(NumLines) * SectorsPerLine) {
  MYGPU_CHECK(NumLines == NumWays << IndexBits,
              "a cache's number of sets must be a power of two");
}

unsigned SectorCache::setOf(uint64_t Line) const {
  uint64_t Folded = 0;
  for (; IndexBits && Line; Line >>= IndexBits)
    Folded ^= Line;
  return Folded & maskTrailingOnes<uint64_t>(IndexBits);
}

SectorCache::Sector *SectorCache::touch(uint64_t Line) {
  size_t First = size_t(setOf(Line)) * NumWays;
  size_t Oldest = First;
  for (size_t Way = First; Way != First + NumWays; ++Way) {
    if (Tags[Way].Line == Line && Tags[Way].LastUse) {
      Tags[Way].LastUse = ++NumUses;
      return &Sectors[Way * SectorsPerLine];
    }
    if (Tags[Way].LastUse < Tags[Oldest].LastUse)
      Oldest = Way;
  }

  Sector *Victim = &Sectors[Oldest * SectorsPerLine];
  std::fill_n(Victim, SectorsPerLine, Sector());
  Tags[Oldest] = {Line, ++NumUses};
  return Victim;
}
