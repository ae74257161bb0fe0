//===-- KernelFault.cpp - The message of a fault --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Simulator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

/// A stack that has overflowed is long, and all alike.
constexpr size_t MaxCallersShown = 4;

char KernelFault::ID;

const SourceLocation *KernelFault::sourceLine() const {
  if (!Instruction.Source.empty())
    return &Instruction.Source.front();
  for (const Site &Call : Callers)
    if (!Call.Source.empty())
      return &Call.Source.front();
  return nullptr;
}

static void printSite(raw_ostream &OS, StringRef Role,
                      const KernelFault::Site &Site) {
  OS << formatv("\n  {0,-5} {1:x4}: {2}", Role, Site.Offset, Site.Text);
  for (const SourceLocation &Place : Site.Source) {
    OS << "\n        " << (&Place == Site.Source.begin() ? "" : "inlined at ")
       << (Place.IsApproximate ? "near " : "") << Place.str();
    if (Place.Line && Place.Column)
      OS << ':' << Place.Column;
    if (!Place.Function.empty())
      OS << ", in " << Place.Function;
  }
}

void KernelFault::log(raw_ostream &OS) const {
  if (const SourceLocation *Place = sourceLine())
    OS << Place->str() << ": ";
  OS << formatv("kernel '{0}', block ({1:$[,]}), thread ({2:$[,]}), warp {3}, "
                "lane {4}: {5}",
                KernelName, make_range(Block.begin(), Block.end()),
                make_range(Thread.begin(), Thread.end()), Warp, Lane, Cause);
  printSite(OS, "at", Instruction);
  if (Earlier)
    printSite(OS, Kind == Barrier ? "other" : "after", *Earlier);
  for (const Site &Call : ArrayRef(Callers).take_front(MaxCallersShown))
    printSite(OS, "from", Call);
  if (Callers.size() > MaxCallersShown)
    OS << "\n  and earlier calls";
  if (Held)
    printSite(OS, "held", *Held);
  for (const std::string &Note : Notes)
    OS << "\n  note: " << Note;
}
