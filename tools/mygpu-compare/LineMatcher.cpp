//===-- LineMatcher.cpp - Pairs the lines of two profiles -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LineMatcher.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;

using Lines = std::vector<LineRef>;

/// The indices of a longest common subsequence, and then the two sizes.
static std::vector<std::pair<size_t, size_t>> findAnchors(const Lines &Old,
                                                          const Lines &New) {
  // Beyond this, the table would be too large, and lines go by their numbers.
  constexpr size_t MostCells = 16'000'000;
  auto HasText = [](const LineRef &L) { return !L.Number || L.Figures->Hash; };
  std::vector<std::pair<size_t, size_t>> Anchors;
  size_t Width = New.size() + 1;
  bool ByText = all_of(Old, HasText) && all_of(New, HasText) &&
                Old.size() * Width <= MostCells;
  auto IsSame = [&](size_t I, size_t J) {
    return ByText ? Old[I].Figures->Hash == New[J].Figures->Hash
                  : Old[I].Number == New[J].Number;
  };

  // The length of the best subsequence from each pair of indices on.
  std::vector<uint16_t> Table(ByText ? (Old.size() + 1) * Width : 0);
  auto Best = [&](size_t I, size_t J) -> uint16_t & {
    return Table[I * Width + J];
  };
  for (size_t I = ByText ? Old.size() : 0; I--;)
    for (size_t J = New.size(); J--;)
      Best(I, J) = IsSame(I, J) ? Best(I + 1, J + 1) + 1
                                : std::max(Best(I + 1, J), Best(I, J + 1));

  for (size_t I = 0, J = 0; I != Old.size() && J != New.size();) {
    if (IsSame(I, J))
      Anchors.emplace_back(I++, J++);
    else if (ByText ? Best(I + 1, J) >= Best(I, J + 1)
                    : Old[I].Number < New[J].Number)
      ++I;
    else
      ++J;
  }
  Anchors.emplace_back(Old.size(), New.size());
  return Anchors;
}

static void matchInFile(const Lines &Old, const Lines &New,
                        std::vector<LinePair> &Pairs) {
  size_t I = 0, J = 0;
  for (auto [OldEnd, NewEnd] : findAnchors(Old, New)) {
    while (I != OldEnd || J != NewEnd) {
      // Code of no one line is never an edit of some line.
      bool TakesOld = I != OldEnd && (J == NewEnd || New[J].Number);
      bool TakesNew = J != NewEnd && (!TakesOld || Old[I].Number);
      Pairs.emplace_back(TakesOld ? Old[I++] : LineRef(),
                         TakesNew ? New[J++] : LineRef());
    }
    if (I != Old.size())
      Pairs.emplace_back(Old[I++], New[J++]);
  }
}

/// One entry for each file, none of them empty.
static std::vector<Lines> listLines(const SavedProfile &Saved) {
  std::vector<Lines> Files;
  for (const auto &[Path, File] : Saved.Files) {
    Files.emplace_back();
    for (const auto &[Number, Line] : File)
      Files.back().push_back({Path, Number, &Line});
  }
  return Files;
}

std::vector<LinePair> mygpu::matchLines(const SavedProfile &Before,
                                        const SavedProfile &After) {
  std::vector<Lines> Old = listLines(Before), New = listLines(After);
  std::vector<LinePair> Pairs;
  auto MatchFiles = [&](function_ref<bool(StringRef, StringRef)> IsSame) {
    erase_if(Old, [&](const Lines &File) {
      auto Twin = find_if(
          New, [&](const Lines &L) { return IsSame(File[0].Path, L[0].Path); });
      if (Twin == New.end())
        return false;
      matchInFile(File, *Twin, Pairs);
      New.erase(Twin);
      return true;
    });
  };
  MatchFiles(std::equal_to<>());
  MatchFiles([](StringRef A, StringRef B) {
    return sys::path::filename(A) == sys::path::filename(B);
  });
  // Then one is most likely an edited copy of the other.
  if (Old.size() == 1 && New.size() == 1)
    MatchFiles([](StringRef, StringRef) { return true; });

  for (const Lines &File : Old)
    matchInFile(File, {}, Pairs);
  for (const Lines &File : New)
    matchInFile({}, File, Pairs);
  return Pairs;
}
