//===-- Tracer.cpp - Print what one warp does -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Program.h"
#include "Observers.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

class Tracer final : public Observer {
public:
  explicit Tracer(const WarpTrace &Trace) : Trace(Trace) {}

  void observe(Executor &X) override;

private:
  const KernelFault::Site &describe(const Executor &X, const Instruction &I);

  WarpTrace Trace;
  DenseMap<const Instruction *, KernelFault::Site> Sites;
  std::string LastLine;
};

} // namespace

using ValueOfLane = function_ref<uint64_t(unsigned)>;
using Effects = SmallVector<std::string, 3>;

/// One number if the lanes agree, a formula if they step evenly, or else a
/// list.
static std::string summarize(LaneMask Lanes, ValueOfLane ValueOf) {
  unsigned First = firstLane(Lanes);
  uint64_t Base = ValueOf(First);
  int64_t Stride = 0;
  if (popcount(Lanes) > 2) {
    unsigned Second = firstLane(Lanes & (Lanes - 1));
    Stride = int64_t(ValueOf(Second) - Base) / (Second - First);
  }

  bool IsEven = true;
  SmallVector<std::string> Values;
  for (unsigned Lane : LanesOf(Lanes)) {
    IsEven &= ValueOf(Lane) == Base + uint64_t(Stride) * (Lane - First);
    Values.push_back(formatv("{0:x}", ValueOf(Lane)));
  }
  if (!IsEven)
    return "[" + join(Values, " ") + "]";
  if (!Stride)
    return Values.front();
  return formatv("{0:x} {1} {2} * {3}", Base, Stride < 0 ? '-' : '+',
                 AbsoluteValue(Stride),
                 First ? "(lane - " + utostr(First) + ")" : "lane");
}

static void addResults(Effects &Did, const Executor &X, Group Part) {
  for (auto [Place, Span] : zip(Part.At->Results, Part.At->ResultSpans)) {
    const Operand &Result = Place;
    for (unsigned Word = 0; Word != Span.size(); ++Word) {
      LaneWords Scratch;
      std::string Value =
          Result.Kind == Operand::Predicate
              ? X.launch().formatMask(X.readPredicate(Result) & Part.Lanes,
                                      /*WithPrefix=*/false)
              : summarize(Part.Lanes, [&](unsigned Lane) {
                  return X.read(Result, Word, Scratch)[Lane];
                });
      Did.push_back(RegisterId(Span.first().number() + Word).name() + " = " +
                    Value);
    }
  }
}

static Effects effectsOf(const Executor &X) {
  const Step &Last = X.lastStep();
  Effects Did;
  const MemoryAccess &Access = Last.Access;
  for (auto [Space, Lanes] :
       {std::pair("global", Access.Global), std::pair("shared", Access.Shared),
        std::pair("private", Access.Private),
        std::pair("constant", Access.Constant)})
    if (Access.touchesMemory() && Lanes)
      Did.push_back(
          formatv("{0} {1}", Space, summarize(Lanes, [&](unsigned Lane) {
                    return Access.Addresses[Lane];
                  })));
  if (X.hasFaulted()) {
    Did.emplace_back("fault");
    return Did;
  }

  // Lanes that wait have no results yet.
  LaneMask Done = Last.Issued->Semantics.ExecuteCollective ? 0 : Last.Active;
  for (const Waiter &Part : X.warp().Lanes.waiters())
    Done &= ~Part.Lanes;
  if (Done)
    addResults(Did, X, {Last.Issued, Done});
  for (const Group &Part : Last.Collectives)
    addResults(Did, X, Part);
  return Did;
}

const KernelFault::Site &Tracer::describe(const Executor &X,
                                          const Instruction &I) {
  auto [Entry, IsNew] = Sites.try_emplace(&I);
  if (IsNew)
    Entry->second = X.launch().Code.describe(I);
  return Entry->second;
}

void Tracer::observe(Executor &X) {
  if (X.warp().Index != Trace.Warp || X.warp().Parent->Index != Trace.Block)
    return;
  raw_ostream &OS = *Trace.OS;
  const KernelFault::Site &Site = describe(X, X.instruction());
  std::string Line = Site.Source.empty() ? "" : Site.Source.front().str();
  if (std::exchange(LastLine, Line) != Line)
    OS << (Line.empty() ? "(no source)" : Line) << '\n';

  OS << formatv("  {0:x4} {1}  {2}", Site.Offset,
                X.launch().formatMask(X.active(), /*WithPrefix=*/false),
                Site.Text);
  if (Effects Did = effectsOf(X); !Did.empty())
    OS << "  # " << join(Did, ", ");
  OS << '\n';
}

Error sim::addTracer(Executor &Runner, const WarpTrace &Trace) {
  const Launch &Setup = Runner.launch();
  for (auto [Axis, Index, Size] : enumerate(Trace.Block, Setup.Grid))
    if (Index >= Size)
      return createStringError(
          formatv("cannot trace block {0} along {1}, where the last is {2}",
                  Index, "xyz"[Axis], Size - 1));
  if (Trace.Warp >= Setup.WarpsPerBlock)
    return createStringError(
        formatv("cannot trace warp {0}: a block's last is {1}", Trace.Warp,
                Setup.WarpsPerBlock - 1));
  Runner.addObserver(std::make_unique<Tracer>(Trace));
  return Error::success();
}
