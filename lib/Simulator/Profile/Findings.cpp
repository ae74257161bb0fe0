//===-- Findings.cpp - Names the causes of slowness -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include "../Program.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

// All chosen. A finding must be worth this share of the launch, and a further
// place this share of the first.
constexpr double LeastStake = 0.1;
constexpr double LeastOfFirstPlace = 0.2;
constexpr size_t MostFindings = 3;
constexpr size_t MostPlaces = 4;
/// An access is scattered if it takes this many times the sectors or the lines
/// that it needs. One that is only misaligned stays below both.
constexpr double ScatteredSectors = 1.6;
constexpr double ScatteredLines = 2.5;
/// A line is a chain if a warp waits on it this often. The remedy is taken to
/// overlap so many of the waits.
constexpr double ShortestChain = 3;
constexpr double OverlappedWaits = 4;
/// More threads shorten neither a chain of dependent results nor the code that
/// is tied to it. Together they are taken to be this many times as long.
constexpr double TiedToChain = 3;

namespace {

/// The instructions of one source line.
using Line = SmallVector<const Tally *>;

/// A line on which a cause was found.
struct Place {
  /// The instructions that have it, and the worst of those.
  Line Culprits;
  const Tally *Worst = nullptr;
  Demand Saved;

  template <typename Fn> double sum(Fn Figure) const {
    double Sum = 0;
    for (const Tally *T : Culprits)
      Sum += std::invoke(Figure, *T);
    return Sum;
  }

  AccessProfile accesses() const {
    AccessProfile Sum;
    for (const Tally *T : Culprits)
      Sum += T->Access;
    return Sum;
  }
};

/// What an instruction would save, or nothing if it does not have the cause.
using Test = function_ref<std::optional<Demand>(const Tally &)>;

class Finder {
public:
  Finder(const Launch &Setup, const LaunchShape &Shape,
         ArrayRef<Tally *> Tallies);

  std::vector<Finding> run();

private:
  std::vector<Place> findPlaces(Test Has) const;
  void report(Finding::KindType Kind, ArrayRef<Place> Places,
              const Remedy &Change, std::string Evidence, StringRef Advice,
              const std::optional<SharedVariable> &Declared = std::nullopt);
  void report(Finding::KindType Kind, ArrayRef<Place> Places,
              std::string Evidence, StringRef Advice);

  void findBankConflicts();
  void findScatteredAccesses();
  void findSpills();
  void findPrivateArrays();
  void findDivergence();
  std::optional<SharedVariable> findLargeSharedVariable() const;
  void findLowOccupancy();
  void findLatencyChains();

  const Launch &Setup;
  const Processor &Machine;
  const LaunchShape &Shape;
  ArrayRef<Tally *> Tallies;
  CycleModel Model;
  std::vector<Line> Lines;
  std::vector<Finding> Found;
};

} // namespace

static bool hasLine(const Tally &T) {
  return !T.Source.empty() && T.Source.front().Line;
}

Finder::Finder(const Launch &Setup, const LaunchShape &Shape,
               ArrayRef<Tally *> Tallies)
    : Setup(Setup), Machine(Setup.Machine), Shape(Shape), Tallies(Tallies),
      Model(Setup, Shape, Tallies) {
  // Code of no one line, such as a spill, goes with the line before it. An
  // object without line tables is then all one line.
  StringMap<size_t> Numbers;
  std::string Name;
  for (const Tally *T : Tallies) {
    if (hasLine(*T))
      Name = T->Source.front().Path + ":" + utostr(T->Source.front().Line);
    auto [It, IsNew] = Numbers.try_emplace(Name, Lines.size());
    if (IsNew)
      Lines.emplace_back();
    Lines[It->second].push_back(T);
  }
}

static Remedy getRemedy(ArrayRef<Place> Places) {
  Remedy Change;
  for (const Place &Each : Places)
    Change.Saved += Each.Saved;
  return Change;
}

/// The worst first.
std::vector<Place> Finder::findPlaces(Test Has) const {
  std::vector<Place> Places;
  for (const Line &Instructions : Lines) {
    Place Here;
    std::pair<bool, double> Worst = {false, -1};
    for (const Tally *T : Instructions) {
      std::optional<Demand> Saved = Has(*T);
      if (!Saved)
        continue;
      Here.Culprits.push_back(T);
      Here.Saved += *Saved;
      if (std::pair Rank(hasLine(*T), Model.weigh(*Saved)); Rank > Worst)
        std::tie(Worst, Here.Worst) = std::pair(Rank, T);
    }
    if (!Here.Worst)
      continue;
    if (const auto *Named =
            find_if(Instructions, [](const Tally *T) { return hasLine(*T); });
        !hasLine(*Here.Worst) && Named != Instructions.end())
      Here.Worst = *Named;
    Places.push_back(std::move(Here));
  }
  sort(Places, [&](const Place &A, const Place &B) {
    return std::pair(Model.weigh(B.Saved), A.Worst->Index) <
           std::pair(Model.weigh(A.Saved), B.Worst->Index);
  });
  return Places;
}

void Finder::report(Finding::KindType Kind, ArrayRef<Place> Places,
                    const Remedy &Change, std::string Evidence,
                    StringRef Advice,
                    const std::optional<SharedVariable> &Declared) {
  Finding New = {Kind,
                 Model.estimateSaving(Change),
                 {},
                 std::move(Evidence),
                 Advice.str()};
  if (New.Cycles < LeastStake * Shape.Cycles)
    return;
  if (Declared)
    New.Places.push_back({Places.front().Worst->Index, Declared->Place});
  for (const Place &Each : Places.take_front(MostPlaces)) {
    if (Model.weigh(Each.Saved) <
        LeastOfFirstPlace * Model.weigh(Places.front().Saved))
      break;
    std::optional<SourceLocation> At;
    if (!Each.Worst->Source.empty())
      At = Each.Worst->Source.front();
    if (!Declared || !At || At->str() != Declared->Place.str())
      New.Places.push_back({Each.Worst->Index, At});
  }
  Found.push_back(std::move(New));
}

void Finder::report(Finding::KindType Kind, ArrayRef<Place> Places,
                    std::string Evidence, StringRef Advice) {
  report(Kind, Places, getRemedy(Places), std::move(Evidence), Advice);
}

/// The waits that \p T is spared if it has \p Share less work in the queues.
static double getSparedDelay(const Tally &T, double Share) {
  return std::min<double>(T.WaitCycles, Share * T.OwnDelay);
}

void Finder::findBankConflicts() {
  std::vector<Place> Places =
      findPlaces([](const Tally &T) -> std::optional<Demand> {
        if (!T.Access.BankConflicts)
          return std::nullopt;
        Demand Saved;
        Saved.Queues[PortQueue] = T.Access.BankConflicts;
        Saved.Solo =
            getSparedDelay(T, Saved.Queues[PortQueue] / T.Work[PortQueue]);
        return Saved;
      });
  if (Places.empty())
    return;
  AccessProfile Sum = Places.front().accesses();
  double Requests = Sum.Requests;
  report(Finding::BankConflicts, Places,
         formatv("An access to shared memory takes {0:F1} passes, where {1:F1} "
                 "would do.",
                 Sum.SharedPasses / Requests,
                 (Sum.SharedPasses - Sum.BankConflicts) / Requests),
         Places.front().Worst->IsAtomic
             ? "Combine the values of a warp first, or keep more copies of the "
               "counters."
             : "Pad the rows, or let neighbouring threads take neighbouring "
               "words.");
}

void Finder::findScatteredAccesses() {
  std::vector<Place> Places =
      findPlaces([](const Tally &T) -> std::optional<Demand> {
        const AccessProfile &A = T.Access;
        if (T.IsPrivate || (A.Sectors <= ScatteredSectors * T.LeastSectors &&
                            A.Lines <= ScatteredLines * T.LeastLines))
          return std::nullopt;
        Demand Saved;
        Saved.Queues[PortQueue] = A.Lines - T.LeastLines;
        Saved.Solo = getSparedDelay(T, 1 - double(T.LeastLines) / A.Lines);
        // Bytes that a later access finds in a cache were not moved in vain.
        double Spare = 1 - double(T.LeastSectors) / A.Sectors;
        for (Queue Which : {LinkQueue, DRAMQueue})
          Saved.Queues[Which] =
              std::clamp(double(T.Work[Which]) - T.UsefulBytes[Which], 0.0,
                         Spare * T.Work[Which]);
        return Saved;
      });
  if (Places.empty())
    return;
  AccessProfile Sum = Places.front().accesses();
  double Requests = Sum.Requests;
  report(Finding::ScatteredAccesses, Places,
         formatv("An access touches {0:F1} cache lines, where {1:F1} would do, "
                 "and uses {2:P0} of the bytes in its {3:F1} sectors.",
                 Sum.Lines / Requests,
                 Places.front().sum(&Tally::LeastLines) / Requests,
                 double(Sum.BytesUsed) / Sum.SectorBytes,
                 Sum.Sectors / Requests),
         "Let neighbouring threads take neighbouring addresses, or go through "
         "shared memory.");
}

static bool isSpill(const Tally &T) {
  return 2 * T.SpillRequests > T.Access.Requests;
}

static std::optional<Demand> getAllIf(bool Condition, const Tally &T) {
  if (!Condition)
    return std::nullopt;
  Demand All;
  All.add(T);
  return All;
}

static uint64_t countRequests(ArrayRef<Place> Places) {
  uint64_t Sum = 0;
  for (const Place &Each : Places)
    Sum += Each.accesses().Requests;
  return Sum;
}

void Finder::findSpills() {
  std::vector<Place> Places =
      findPlaces([](const Tally &T) { return getAllIf(isSpill(T), T); });
  if (Places.empty())
    return;
  const MyGPUDescriptor &Declared = Setup.Entry.Descriptor;
  report(Finding::Spills, Places,
         formatv("A thread has {0} registers and spills {1} bytes, which the "
                 "launch stores or loads {2} times.",
                 Declared.Registers, Declared.SpillBytes,
                 countRequests(Places)),
         "Allow more registers, or keep fewer values at once.");
}

void Finder::findPrivateArrays() {
  std::vector<Place> Places = findPlaces(
      [](const Tally &T) { return getAllIf(T.IsPrivate && !isSpill(T), T); });
  if (Places.empty())
    return;
  report(Finding::PrivateArray, Places,
         formatv("A thread keeps {0} bytes on its stack, which the launch "
                 "stores or loads {1} times.",
                 Setup.StackBytes, countRequests(Places)),
         "Make the indices constants, by unrolling or inlining, so that the "
         "values can stay in registers.");
}

void Finder::findDivergence() {
  std::vector<Place> Places =
      findPlaces([&](const Tally &Branch) -> std::optional<Demand> {
        if (Branch.IdledLanes.empty())
          return std::nullopt;
        Demand Saved;
        for (auto [T, Lanes] : Branch.IdledLanes)
          Saved.addIssues(*T,
                          double(Lanes) / Machine.WarpSize / T->numIssued());
        return Saved;
      });
  if (Places.empty())
    return;
  SmallPtrSet<const Tally *, 32> Affected;
  for (const Tally *Branch : Places.front().Culprits)
    Affected.insert_range(Branch->IdledLanes.keys());
  double Issued = 0;
  for (const Tally *T : Affected)
    Issued += T->numIssued();
  double Idled = Places.front().sum(
      [](const Tally &Branch) { return sum_of(Branch.IdledLanes.values()); });
  report(Finding::Divergence, Places,
         formatv("Lanes disagree here, which leaves {0:F1} of {1} idle in the "
                 "code that depends on it.",
                 Idled / Issued, Machine.WarpSize),
         "Arrange the work so that the threads of a warp take the same way.");
}

static std::optional<Demand> getWaits(const Tally &T, double Share = 1) {
  if (!T.WaitCycles)
    return std::nullopt;
  Demand Waits;
  Waits.Solo = Share * T.WaitCycles;
  return Waits;
}

/// The largest that takes a good part of the block's shared memory. One in a
/// function that ran is surely this kernel's, and one outside any may be.
std::optional<SharedVariable> Finder::findLargeSharedVariable() const {
  StringSet<> Functions;
  for (const Tally *T : Tallies)
    for (const SourceLocation &Frame : T->Source)
      Functions.insert(Frame.Function);
  auto Variables = Setup.Code.debugInfo().sharedVariables();
  uint64_t Static = Setup.Entry.Descriptor.SharedBytes;
  erase_if(Variables, [&](const SharedVariable &V) {
    return V.Bytes > Static || 4 * V.Bytes < Setup.SharedBytes ||
           !V.Place.Line ||
           (!V.Place.Function.empty() && !Functions.contains(V.Place.Function));
  });
  if (Variables.empty())
    return std::nullopt;
  return *max_element(Variables, [](const auto &A, const auto &B) {
    return std::pair(!A.Place.Function.empty(), A.Bytes) <
           std::pair(!B.Place.Function.empty(), B.Bytes);
  });
}

void Finder::findLowOccupancy() {
  unsigned Threads = Setup.ThreadsPerBlock;
  unsigned Registers = Setup.Entry.Descriptor.Registers;
  double InGrid =
      double(Setup.NumBlocks) * Setup.WarpsPerBlock / Machine.Multiprocessors;
  double Allowed = Setup.BlocksPerSM * Setup.WarpsPerBlock;
  double Warps = std::min(InGrid, Allowed);
  std::vector<Place> Places =
      findPlaces([](const Tally &T) { return getWaits(T); });
  if (2 * Warps > Machine.WarpsPerSM || Places.empty())
    return;

  Remedy Change;
  std::string Limit;
  std::optional<SharedVariable> Declared;
  StringRef Advice;
  double Possible = std::min<double>(InGrid, Machine.WarpsPerSM);
  unsigned ByRegisters = Machine.getResidentWarps(Threads, Registers, 0);
  if (InGrid <= Allowed) {
    Possible = Allowed;
    Limit = formatv("the grid has only {0} block{1} of {2} thread{3}",
                    Setup.NumBlocks, Setup.NumBlocks == 1 ? "" : "s", Threads,
                    Threads == 1 ? "" : "s");
    Advice =
        "Divide the work among more threads, or let each overlap its waits.";
    Change.Spreads = true;
    double Chains = 0;
    for (const Tally *T : Tallies)
      Chains += T->ChainCycles;
    Change.Serial = std::min(1.0, TiedToChain * Chains / Model.total().Solo);
  } else if (Machine.getResidentWarps(Threads, 1, 0) == Allowed) {
    Limit = formatv("a block has only {0} thread{1}", Threads,
                    Threads == 1 ? "" : "s");
    Advice = "Use larger blocks.";
  } else if (ByRegisters == Allowed) {
    Limit = formatv("each thread has {0} registers", Registers);
    Advice = "Limit the registers, or keep fewer values at once.";
    Possible = std::min<double>(
        Possible, Machine.getResidentWarps(Threads, 1, Setup.SharedBytes));
  } else {
    Limit =
        formatv("each block has {0} bytes of shared memory", Setup.SharedBytes);
    Declared = findLargeSharedVariable();
    if (Declared)
      Limit += formatv(", of which '{0}' takes {1}", Declared->Name,
                       Declared->Bytes);
    Advice = "Use less shared memory, or share it among more threads.";
    Possible = std::min<double>(Possible, ByRegisters);
  }
  Change.Warps = Possible / Warps;
  uint64_t Blocks = std::min<uint64_t>(
      Setup.BlocksPerSM, divideCeil(Setup.NumBlocks, Machine.Multiprocessors));
  report(Finding::LowOccupancy, Places, Change,
         formatv("An SM runs {0} of its {1} warps, because {2}. They are too "
                 "few to hide their waits.",
                 Blocks * Setup.WarpsPerBlock, Machine.WarpsPerSM, Limit),
         Advice, Declared);
}

/// How often each warp that comes to \p Here waits there in full.
static double countWaits(const Place &Here) {
  uint64_t Longest = 0, NumWarps = 0;
  for (const Tally *T : Here.Culprits) {
    Longest = std::max(Longest, T->LongestWait);
    NumWarps = std::max(NumWarps, T->NumWarps);
  }
  return Here.sum(&Tally::WaitCycles) / Longest / NumWarps;
}

void Finder::findLatencyChains() {
  std::vector<Place> Places = findPlaces([](const Tally &T) {
    // Spills and the like have their own findings.
    return T.IsPrivate || isSpill(T) ? std::nullopt
                                     : getWaits(T, 1 - 1 / OverlappedWaits);
  });
  erase_if(Places,
           [](const Place &Here) { return countWaits(Here) < ShortestChain; });
  if (Places.empty())
    return;
  const Place &First = Places.front();
  double Waits = First.sum(&Tally::WaitCycles);
  bool IsDependent = 2 * First.sum(&Tally::ChainCycles) >= Waits;
  // Waits that are independent of each other are what low occupancy reports.
  if (!IsDependent && !Found.empty() &&
      Found.back().Kind == Finding::LowOccupancy &&
      2 * Found.back().Cycles >= Model.estimateSaving(getRemedy(Places)))
    return;
  bool IsLoad = First.Worst->Access.Requests;
  report(Finding::LatencyChain, Places,
         formatv("A warp spends {0:P0} of its time waiting for one {1} after "
                 "another{2}.",
                 Waits / Model.total().Solo, IsLoad ? "load" : "result",
                 IsDependent ? ", and each needs the one before" : ""),
         IsDependent ? "Give each thread several chains to follow at once, or "
                       "shorten the chain."
         : IsLoad ? "Start several loads before the first is used, as by "
                    "unrolling the loop."
                  : "Give each thread more independent work, as by unrolling "
                    "the loop.");
}

std::vector<Finding> Finder::run() {
  findBankConflicts();
  findScatteredAccesses();
  findSpills();
  findPrivateArrays();
  findDivergence();
  findLowOccupancy();
  findLatencyChains();
  sort(Found, [](const Finding &A, const Finding &B) {
    return std::pair(B.Cycles, A.Kind) < std::pair(A.Cycles, B.Kind);
  });
  if (Found.size() > MostFindings)
    Found.erase(Found.begin() + MostFindings, Found.end());
  return std::move(Found);
}

std::vector<Finding> sim::findCauses(const Launch &Setup,
                                     const LaunchShape &Shape,
                                     ArrayRef<Tally *> Tallies) {
  return Finder(Setup, Shape, Tallies).run();
}
