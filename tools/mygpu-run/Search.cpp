//===-- Search.cpp - Find the fastest build of a kernel -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The search is a coordinate descent: it changes one choice at a time, and
/// keeps a change that saves a cycle. The simulator is exact, so one run of
/// each build is enough, and the same command always ends in the same file.
///
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Support/TempFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

/// Chosen, to keep a search to a few dozen builds.
static constexpr unsigned UnrollFactors[] = {1, 2, 4, 8};
static constexpr unsigned MaxRounds = 2;
/// How many smaller budgets in a row may gain nothing before no more are tried.
static constexpr unsigned Patience = 2;

/// More than the instructions that counting adds for each of the kernel's own.
static constexpr uint64_t CountingOverhead = 32;

/// A hash of each thing that a launch leaves, under the name that a message
/// gives it.
using Outputs = std::map<std::string, uint64_t>;

static Outputs hashOutputs(PreparedLaunch &Launch) {
  Outputs Hashes;
  for (const auto &[Name, Bytes] : Launch.arguments().Buffers)
    Hashes[Name] = xxh3_64bits(Bytes);
  // The toolchain's own variables hold addresses, and an order of arrival.
  for (const Symbol &Sym : Launch.object().symbols())
    if (Launch.object().sections()[Sym.SectionIndex].Kind ==
            Section::Writable &&
        !StringRef(Sym.Name).starts_with("__mygpu_"))
      Hashes["the variable '" + Sym.Name + "'"] = xxh3_64bits(Launch.read(Sym));
  // A sum, because warps may print in any order.
  runtime::PrintedText Printed = Launch.readPrinted();
  std::string Text = Printed.Output + Printed.Assertions;
  for (StringRef Line : split(Text, '\n'))
    Hashes["what is printed"] += xxh3_64bits(Line);
  return Hashes;
}

static std::string describe(const KernelTuning &Choice) {
  SmallVector<std::string> Parts;
  if (Choice.Unroll)
    Parts.push_back("unroll " + utostr(*Choice.Unroll));
  if (Choice.Registers)
    Parts.push_back("registers " + utostr(*Choice.Registers));
  if (Choice.Schedule)
    Parts.push_back("schedule " + *Choice.Schedule);
  if (Choice.Counts)
    Parts.emplace_back("counts");
  return Parts.empty() ? "default" : join(Parts, ", ");
}

namespace {

class Searcher {
public:
  Searcher(const LaunchRequest &Request, const Compiler &CC)
      : Request(Request), CC(CC) {}

  Expected<SearchResult> run(StringRef TuningPath);

private:
  Error start(StringRef TuningPath);
  Expected<Build> build(const KernelTuning &Choice,
                        ArrayRef<StringRef> More = {}) const;
  Expected<PreparedLaunch> prepare(StringRef Object) const;
  Error measure(StringRef Object, Trial &Measured);
  bool attempt(const KernelTuning &Choice);
  template <typename T, typename U>
  bool attempt(std::optional<T> KernelTuning::*Field, const U &Value) {
    KernelTuning Choice = Result.Best.Choice;
    Choice.*Field = Value;
    return attempt(Choice);
  }
  SmallVector<unsigned> getBudgets() const;
  void searchBudgets();
  Expected<BranchCounts> countBranches() const;

  const LaunchRequest &Request;
  const Compiler CC;
  SearchResult Result;
  /// These three are the default build's.
  size_t Warnings = 0;
  Outputs Reference;
  unsigned SharedBytes = 0;

  StringSet<> SeenChoices, SeenObjects;
};

} // namespace

Expected<Build> Searcher::build(const KernelTuning &Choice,
                                ArrayRef<StringRef> More) const {
  TuningFile File = {Result.File.Processor,
                     {{Request.KernelName.str(), Choice}}};
  return CC.build(&File, More);
}

Expected<PreparedLaunch> Searcher::prepare(StringRef Object) const {
  Expected<CodeObject> Code = CodeObject::read({Object, Request.Path});
  if (!Code)
    return Code.takeError();
  return PreparedLaunch::create(std::move(*Code), Request);
}

/// The first launch sets the outputs that the others must give.
Error Searcher::measure(StringRef Object, Trial &Measured) {
  Expected<PreparedLaunch> Launch = prepare(Object);
  if (!Launch)
    return Launch.takeError();
  RunOptions Options;
  Options.Timed = true;
  Options.InstructionLimit = Request.Options.InstructionLimit;
  Expected<LaunchReport> Report = Launch->run(Options);
  if (!Report)
    return Report.takeError();

  Outputs Hashes = hashOutputs(*Launch);
  if (Result.Trials.empty()) {
    Reference = Hashes;
    SharedBytes = Report->SharedBytes;
  }
  for (const auto &[Name, Hash] : Reference)
    if (Hashes[Name] != Hash)
      return createStringError(Name + " differs from the default's");
  Measured.Cycles = Report->Timing->Cycles;
  Measured.Registers = Launch->kernel().Descriptor.Registers;
  return Error::success();
}

Error Searcher::start(StringRef TuningPath) {
  Expected<Build> Default = CC.build(nullptr);
  if (!Default)
    return Default.takeError();
  Warnings = Default->countWarnings();
  errs() << Default->Log;
  Expected<CodeObject> Code = CodeObject::read({Default->Object, Request.Path});
  if (!Code)
    return createStringError("mygpu-cc wrote no code object; leave out the "
                             "--cc that asks for another output (" +
                             toString(Code.takeError()) + ")");

  // A file that cannot be added to is refused now, and not after the wait.
  Result.File.Processor = Code->processor();
  if (uint64_t Size = 0; isReplaceable(TuningPath.str()) &&
                         !sys::fs::file_size(TuningPath, Size) && Size)
    if (Error E = TuningFile::read(TuningPath, Code->processor())
                      .moveInto(Result.File))
      return E;

  if (Error E = measure(Default->Object, Result.Best))
    return E;
  // Any kernel can have this budget, unless the pipeline takes none.
  Expected<Build> Probe = build({MinRegisterBudget});
  if (!Probe)
    return Probe.takeError();
  if (Probe->countWarnings() > Warnings)
    return createStringError(
        "the compiler takes no tuning with these options:\n" +
        StringRef(Probe->Log).rtrim());
  Result.Trials.push_back(Result.Best);
  Result.Object = Default->Object;
  SeenObjects.insert(Default->Object);
  return Error::success();
}

/// Returns true if \p Choice is the new best.
bool Searcher::attempt(const KernelTuning &Choice) {
  if (!SeenChoices.insert(describe(Choice)).second)
    return false;
  Trial Tried = {Choice};
  Expected<Build> Built = build(Choice);
  if (!Built) {
    Tried.Rejection = toString(Built.takeError());
  } else if (Built->countWarnings() > Warnings) {
    // The compiler cannot obey, and would say so in each of the user's builds.
    return false;
  } else if (!SeenObjects.insert(Built->Object).second) {
    // Counts that change nothing are still true, and worth keeping.
    if (Choice.Counts && Built->Object == Result.Object)
      Result.Best.Choice = Choice;
    return false;
  } else if (Error E = measure(Built->Object, Tried)) {
    Tried.Rejection = toString(std::move(E));
  }

  Result.Trials.push_back(Tried);
  if (!Tried.Rejection.empty()) {
    WithColor::warning(errs(), "mygpu-run")
        << "'" << describe(Choice) << "' is rejected: " << Tried.Rejection
        << '\n';
    return false;
  }
  if (Tried.Cycles > Result.Best.Cycles ||
      (Tried.Cycles == Result.Best.Cycles && !Choice.Counts))
    return false;
  Result.Best = std::move(Tried);
  Result.Object = std::move(Built->Object);
  return true;
}

/// For each number of this launch's blocks that an SM can hold, the most
/// registers that allow it, in rising order.
SmallVector<unsigned> Searcher::getBudgets() const {
  const Processor &Machine = getProcessor(Result.File.Processor);
  auto Multiply = [](const Dim3 &Sizes) {
    return SaturatingMultiply<uint64_t>(uint64_t(Sizes[0]) * Sizes[1],
                                        Sizes[2]);
  };
  auto CountBlocks = [&](unsigned Registers) {
    return std::min<uint64_t>(
        Machine.getResidentBlocks(Multiply(Request.Config.Block), Registers,
                                  SharedBytes),
        divideCeil(Multiply(Request.Config.Grid), Machine.Multiprocessors));
  };
  SmallVector<unsigned> Budgets;
  const unsigned Most = Machine.RegistersPerThread;
  for (unsigned Registers : seq_inclusive(MinRegisterBudget, Most))
    if (CountBlocks(Registers) >
        (Registers == Most ? 0 : CountBlocks(Registers + 1)))
      Budgets.push_back(Registers);
  return Budgets;
}

/// Budgets that are too large give the same code, which is not run again. Those
/// that are too small spill ever more, and are slow to simulate.
void Searcher::searchBudgets() {
  const SmallVector<unsigned> Budgets = getBudgets();
  const auto *Own = lower_bound(Budgets, Result.Best.Registers);
  for (unsigned Budget : make_range(Own, Budgets.end()))
    attempt(&KernelTuning::Registers, Budget);
  unsigned Misses = 0;
  for (unsigned Budget : reverse(make_range(Budgets.begin(), Own))) {
    Misses = attempt(&KernelTuning::Registers, Budget) ? 0 : Misses + 1;
    if (Misses == Patience)
      break;
  }
}

Expected<BranchCounts> Searcher::countBranches() const {
  std::string Option = ("-mygpu-count-branches-of=" + Request.KernelName).str();
  Expected<Build> Built = build(Result.Best.Choice, {"-mllvm", Option});
  if (!Built)
    return Built.takeError();
  Expected<PreparedLaunch> Launch = prepare(Built->Object);
  if (!Launch)
    return Launch.takeError();
  const Symbol *Layout = Launch->findSymbol(CountsLayoutName),
               *Counters = Launch->findSymbol(CountersName);
  if (!Layout || !Counters)
    return createStringError("the compiler added no counters");
  Expected<BranchCounts> Counts =
      BranchCounts::parse(toStringRef(Launch->read(*Layout)));
  if (!Counts)
    return Counts;

  RunOptions Options;
  Options.HostThreads = 1;
  Options.InstructionLimit =
      SaturatingMultiply(Request.Options.InstructionLimit, CountingOverhead);
  if (Error E = Launch->run(Options).takeError())
    return E;
  const uint8_t *Next = Launch->read(*Counters).data();
  for (auto &Ways : Counts->Branches)
    for (uint64_t &Count : Ways)
      Count = support::endian::readNext<uint64_t, endianness::little>(Next);
  return Counts;
}

Expected<SearchResult> Searcher::run(StringRef TuningPath) {
  if (Error E = start(TuningPath))
    return E;

  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    // Choices that were tried are not built again, so a round that follows no
    // gain costs nothing.
    for (unsigned Factor : UnrollFactors)
      attempt(&KernelTuning::Unroll, Factor);
    searchBudgets();
    for (StringRef Name : ScheduleNames)
      attempt(&KernelTuning::Schedule, Name.str());
  }

  // Counts come last, because they fit only the code that was counted.
  if (Error E = countBranches().moveInto(Result.Counts))
    WithColor::warning(errs(), "mygpu-run")
        << "the branches were not counted: " << toString(std::move(E)) << '\n';
  else if (!Result.Counts->Branches.empty())
    attempt(&KernelTuning::Counts, Result.Counts);

  Result.File.Kernels[Request.KernelName.str()] = Result.Best.Choice;
  return std::move(Result);
}

Expected<SearchResult> mygpu::searchForTuning(const LaunchRequest &Request,
                                              const Compiler &CC,
                                              StringRef TuningPath) {
  return Searcher(Request, CC).run(TuningPath);
}

void SearchResult::print(raw_ostream &OS) const {
  constexpr char Row[] = "{0,12}  {1,9}  {2}\n";
  OS << "The search\n" << formatv(Row, "cycles", "registers", "choice");
  for (const Trial &Tried : Trials) {
    if (Tried.Rejection.empty())
      OS << formatv(Row, Tried.Cycles, Tried.Registers, describe(Tried.Choice));
    else
      OS << formatv(Row, "rejected", "", describe(Tried.Choice));
  }
  OS << formatv("The best is '{0}', {1:F3} times as fast as the default\n\n",
                describe(Best.Choice),
                double(Trials.front().Cycles) / Best.Cycles);
}

json::Value SearchResult::toJSON() const {
  json::Array All;
  for (const Trial &Tried : Trials) {
    json::Object Figures{{"choice", describe(Tried.Choice)}};
    if (Tried.Rejection.empty()) {
      Figures["cycles"] = Tried.Cycles;
      Figures["registers"] = Tried.Registers;
    } else {
      Figures["rejected"] = json::fixUTF8(Tried.Rejection);
    }
    All.push_back(std::move(Figures));
  }
  json::Object Figures{{"default_cycles", Trials.front().Cycles},
                       {"best_cycles", Best.Cycles},
                       {"choice", describe(Best.Choice)},
                       {"trials", std::move(All)}};
  if (Counts)
    Figures["counts"] = cantFail(json::parse(Counts->str()));
  return Figures;
}
