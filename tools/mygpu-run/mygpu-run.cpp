//===-- mygpu-run.cpp - Run one kernel on the simulator -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUFigures.h"
#include "Search.h"
#include "Support/Output.h"
#include "mygpu/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu;

static cl::OptionCategory Category("mygpu-run options");

static cl::list<std::string> Operands(cl::Positional, cl::cat(Category),
                                      cl::desc("OBJECT KERNEL ARGUMENT..."));

static cl::opt<std::string> Grid("grid", cl::cat(Category),
                                 cl::value_desc("X[,Y[,Z]]"),
                                 cl::desc("Blocks in the grid"));

static cl::opt<std::string> Block("block", cl::cat(Category),
                                  cl::value_desc("X[,Y[,Z]]"),
                                  cl::desc("Threads in a block"));

static cl::opt<std::string>
    FigurePath("figures", cl::cat(Category), cl::value_desc("FILE"),
               cl::desc("Run on the object's processor with these figures, and "
                        "not those that it was built for"));

static cl::opt<bool> Timing("timing", cl::cat(Category),
                            cl::desc("Count cycles"));

static cl::opt<std::string>
    Profiling("profile", cl::cat(Category), cl::ValueOptional,
              cl::value_desc("all|PAGE.html"),
              cl::desc("Count cycles, and say where they went: for the hottest "
                       "instructions, for all, or in a page"));

static cl::opt<uint64_t>
    Shuffle("shuffle", cl::cat(Category), cl::value_desc("SEED"),
            cl::desc("Run groups and warps in a seeded random order"));

static cl::opt<std::string>
    Trace("trace", cl::cat(Category), cl::ValueOptional,
          cl::value_desc("X[,Y[,Z]][:WARP]"),
          cl::desc("Print what one warp of one block does; the first unless "
                   "given"));

static cl::opt<bool> CheckRaces(
    "check-races", cl::cat(Category),
    cl::desc("Fault on a race in shared memory, or a use of unwritten bytes"));

static cl::opt<unsigned> Threads(
    "host-threads", cl::cat(Category), cl::value_desc("N"), cl::init(1),
    cl::desc("Run blocks on N host threads (1); 0 for one on each core"));

static cl::opt<std::string>
    JSONPath("json", cl::cat(Category), cl::value_desc("FILE"),
             cl::desc("Write the figures as JSON; - is the standard output"));

static cl::opt<uint64_t> MaxInstructions(
    "max-instructions", cl::cat(Category), cl::value_desc("N"),
    cl::init(RunOptions::DefaultInstructionLimit),
    cl::desc("Fault after N warp instructions (250 million); 0 for never"));

static cl::opt<uint64_t>
    StackBytes("stack-bytes", cl::cat(Category), cl::value_desc("N"),
               cl::desc("Give each thread this stack, not the kernel's own"));

static cl::opt<uint64_t>
    DynamicSharedBytes("dynamic-shared-bytes", cl::cat(Category),
                       cl::value_desc("N"),
                       cl::desc("Size the kernel's external shared array"));

static cl::opt<bool>
    Cooperative("cooperative", cl::cat(Category),
                cl::desc("Hold all blocks at once, and give them a barrier"));

static cl::opt<std::string> SearchPath(
    "search", cl::cat(Category), cl::value_desc("FILE"),
    cl::desc("Take source for OBJECT, find its fastest build, run that, and "
             "save the choice in FILE for mygpu-cc --tuning-file"));

static cl::list<std::string>
    CompilerOptions("cc", cl::cat(Category), cl::value_desc("WORD"),
                    cl::desc("With --search, a word for mygpu-cc, as in "
                             "--cc=-O3; may be repeated"));

static cl::extrahelp ArgumentHelp(R"(
ARGUMENTS, one for each of the kernel's:

  i32:-5  u64:7  f32:1.5   A number: i8 to i64, u8 to u64, f16, bf16, f32, f64
  in:A.npy                 A buffer that holds the array's bytes
  inout:A.npy:RESULT.npy   The same, saved afterwards with A's type and shape
  shared:BYTES             A buffer in each block's shared memory
  value:A.npy              A vector or a structure, passed by value
)");

/// Returns how many sizes \p Option gives.
static Expected<unsigned> parseSizes(const cl::opt<std::string> &Option,
                                     Dim3 &Sizes) {
  if (!Option.getNumOccurrences())
    return createStringError("--" + Option.ArgStr + " X[,Y[,Z]] is missing");
  SmallVector<StringRef> Fields;
  StringRef(Option).split(Fields, ',');
  for (auto [Axis, Field] : enumerate(Fields))
    if (Axis == Sizes.size() || Field.trim().getAsInteger(10, Sizes[Axis]) ||
        Sizes[Axis] == 0)
      return createStringError("--" + Option.ArgStr + " " + Option +
                               ": expected X[,Y[,Z]], each from 1 to " +
                               Twine(UINT32_MAX));
  return Fields.size();
}

static Expected<LaunchConfig> getLaunchConfig() {
  LaunchConfig Config;
  for (auto [Option, Sizes] :
       {std::pair(&Grid, &Config.Grid), std::pair(&Block, &Config.Block)}) {
    Expected<unsigned> NumGiven = parseSizes(*Option, *Sizes);
    if (!NumGiven)
      return NumGiven.takeError();
    Config.NumDimensions = std::max(Config.NumDimensions, *NumGiven);
  }
  Config.DynamicSharedBytes = DynamicSharedBytes;
  if (StackBytes.getNumOccurrences())
    Config.StackBytes = StackBytes;
  return Config;
}

static bool wantsPage() {
  StringRef Value = Profiling;
  return Value.ends_with_insensitive(".html") ||
         Value.ends_with_insensitive(".htm");
}

static Expected<WarpTrace> getTrace() {
  WarpTrace Chosen = {JSONPath == "-" ? &errs() : &outs()};
  if (Trace.empty())
    return Chosen;
  auto [Indices, Warp] = StringRef(Trace).split(':');
  SmallVector<StringRef> Fields;
  Indices.split(Fields, ',');
  bool IsWrong = Fields.size() > Chosen.Block.size() ||
                 (Indices != Trace && Warp.getAsInteger(10, Chosen.Warp));
  for (auto [Field, Index] : zip(Fields, Chosen.Block))
    IsWrong |= Field.trim().getAsInteger(10, Index);
  if (IsWrong)
    return createStringError("--trace=" + Trace +
                             ": expected a block as X[,Y[,Z]], and perhaps "
                             ":WARP, all counted from 0");
  return Chosen;
}

static Expected<RunOptions> getRunOptions() {
  if (!wantsPage() &&
      !is_contained({"", "hottest", "all"}, Profiling.getValue()))
    return createStringError("--profile=" + Profiling +
                             ": expected hottest, all, or a name that ends in "
                             ".html");
  RunOptions Options;
  Options.Timed = Timing || !SearchPath.empty();
  Options.Profiled = Profiling.getNumOccurrences() != 0;
  Options.HostThreads = Threads;
  Options.InstructionLimit = MaxInstructions;
  if (Shuffle.getNumOccurrences())
    Options.ShuffleSeed = Shuffle;
  Options.CheckRaces = CheckRaces;
  if (Trace.getNumOccurrences())
    if (Error E = getTrace().moveInto(Options.Trace))
      return E;
  return Options;
}

static std::string addSearchToReport(StringRef Report,
                                     const SearchResult &Search) {
  json::Value Figures = cantFail(json::parse(Report));
  (*Figures.getAsObject())["search"] = Search.toJSON();
  return formatv("{0:2}\n", Figures);
}

static Error save(const LaunchRecord &Launch, ArrayRef<ResultBuffer> Results,
                  const std::optional<SearchResult> &Search) {
  std::vector<OutputFile> Files;
  for (const ResultBuffer &Result : Results) {
    Result.Layout.fromKernel(Result.Elements);
    Files.push_back(
        {Result.Path, {Result.Header, toStringRef(Result.Elements)}});
  }
  std::string Tuning, JSON, Page, Text;
  if (Search) {
    Tuning = Search->File.str();
    Files.push_back({SearchPath, {Tuning}});
  }
  if (raw_string_ostream OS(JSON); !JSONPath.empty()) {
    writeJSONReport(OS, Launch);
    if (Search)
      JSON = addSearchToReport(JSON, *Search);
    Files.push_back({JSONPath, {JSON}});
  }
  if (raw_string_ostream OS(Page); wantsPage()) {
    writeHTMLReport(OS, Launch);
    Files.push_back({Profiling, {Page}});
  }
  if (none_of(Files, [](const OutputFile &File) { return File.Path == "-"; })) {
    raw_string_ostream OS(Text);
    if (Search)
      Search->print(OS);
    writeTextReport(OS, Launch,
                    Profiling == "all" ? Listing::All : Listing::Hottest);
    Files.push_back({"-", {Text}});
  }
  return writeTogether(Files);
}

static void exitOnError(Error E) {
  if (!E)
    return;
  // One message is enough.
  consumeError(flushStandardOutput());
  WithColor::error(errs(), "mygpu-run") << toString(std::move(E)) << '\n';
  std::exit(1);
}

/// On a terminal, a long launch keeps one line of progress, and then erases it.
static Expected<LaunchReport> launch(PreparedLaunch &Ready,
                                     RunOptions Options) {
  constexpr uint64_t LongLaunch = 4'000'000;
  constexpr StringLiteral EraseLine = "\r\033[K";
  bool IsShown = false;
  // Nothing else would stop a long trace whose reader has gone.
  if (Options.Trace)
    Options.OnProgress = [](const LaunchProgress &) {
      exitOnError(flushStandardOutput());
    };
  else if (errs().is_displayed())
    Options.OnProgress = [&](const LaunchProgress &Now) {
      IsShown |= Now.WarpInstructions >= LongLaunch;
      if (IsShown)
        errs() << formatv("{0}{1:P0}: {2} of {3} blocks, {4} million warp "
                          "instructions",
                          EraseLine, double(Now.FinishedBlocks) / Now.Blocks,
                          Now.FinishedBlocks, Now.Blocks,
                          Now.WarpInstructions / 1'000'000)
                      .str();
    };
  Expected<LaunchReport> Report = Ready.run(Options);
  if (IsShown)
    errs() << EraseLine;
  // A trace comes before the fault that ends it.
  outs().flush();
  return Report;
}

static void showPrinted(PreparedLaunch &Ended, raw_ostream &OS) {
  runtime::PrintedText Printed = Ended.readPrinted();
  OS << Printed.Output;
  OS.flush();
  errs() << Printed.Assertions;
  if (Printed.Overflowed)
    WithColor::warning(errs(), "mygpu-run")
        << runtime::describePrintOverflow(Ended.getPrintCapacity()) << '\n';
}

static Error checkSearchOptions() {
  if (!SearchPath.getNumOccurrences())
    return CompilerOptions.empty()
               ? Error::success()
               : createStringError("--cc is only for --search");
  if (SearchPath.empty())
    return createStringError("--search needs a file's name, or -");
  if (Shuffle.getNumOccurrences())
    return createStringError("--search needs the machine's own order of warps; "
                             "leave out --shuffle");
  for (StringRef Word : CompilerOptions)
    if (Word.contains("-tuning-file") || Word.starts_with("-o"))
      return createStringError("--cc=" + Word +
                               ": the search sets this itself");
  if (StringRef Source = Operands[0];
      Source == "-" || Source.ends_with(".mgo") || Source.ends_with(".s"))
    return createStringError(Source + ": --search compiles many times, so it "
                                      "needs a file of source or IR");
  return Error::success();
}

/// The parser also knows every option of LLVM's compilers.
static Error checkOptions() {
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (Option->getNumOccurrences() && Name != "color" &&
        !is_contained(Option->Categories, &Category))
      return createStringError("unknown option '--" + Name + "'; try --help");
  if (JSONPath.getNumOccurrences() && JSONPath.empty())
    return createStringError("--json needs a file's name, or -");
  if (FigurePath.getNumOccurrences() && FigurePath.empty())
    return createStringError("--figures needs a file's name");
  return Error::success();
}

static Error bindToFigures(CodeObject &Object, StringRef Path) {
  const MyGPU::Processor &Built = MyGPU::getProcessor(Object.processor());
  Expected<const MyGPU::Processor &> Machine =
      MyGPU::applyFigureFile(MyGPU::getRecord(Built).Name, FigurePath);
  if (!Machine)
    return Machine.takeError();
  if (Error E = Object.bindTo(Machine->Name))
    return createFileError(Path, std::move(E));
  return Error::success();
}

static Error run() {
  if (Error E = checkOptions())
    return E;
  if (Operands.size() < 2)
    return createStringError("expected a code object and a kernel's name; try "
                             "--help");
  if (Error E = checkSearchOptions())
    return E;
  LaunchRequest Request = {Operands[0], Operands[1],
                           ArrayRef<std::string>(Operands).drop_front(2)};
  Request.IsCooperative = Cooperative;
  if (Error E = getLaunchConfig().moveInto(Request.Config))
    return E;
  if (Error E = getRunOptions().moveInto(Request.Options))
    return E;

  std::optional<SearchResult> Search;
  if (!SearchPath.empty()) {
    // Each build then names the figures, and runs on them.
    std::vector<std::string> Words(CompilerOptions.begin(),
                                   CompilerOptions.end());
    if (!FigurePath.empty())
      Words.push_back("--figures=" + FigurePath);
    if (Error E = searchForTuning(Request, Words, SearchPath).moveInto(Search))
      return E;
  }
  Expected<CodeObject> Object =
      Search ? CodeObject::read({Search->Object, Request.Path})
             : CodeObject::readFile(Request.Path);
  if (!Object)
    return Object.takeError();
  if (!FigurePath.empty() && !Search)
    if (Error E = bindToFigures(*Object, Request.Path))
      return E;
  Expected<PreparedLaunch> Launch =
      PreparedLaunch::create(std::move(*Object), Request);
  if (!Launch)
    return Launch.takeError();

  Expected<LaunchReport> Report = launch(*Launch, Request.Options);
  ArrayRef<ResultBuffer> Results = Launch->arguments().Results;
  auto IsStandardOutput = [](const ResultBuffer &B) { return B.Path == "-"; };
  bool IsOutputTaken =
      JSONPath == "-" || SearchPath == "-" || any_of(Results, IsStandardOutput);
  showPrinted(*Launch, IsOutputTaken ? errs() : outs());
  if (!Report)
    return Report.takeError();
  return save({Launch->object(), Launch->kernel(), Launch->config(), *Report},
              Results, Search);
}

int main(int Argc, char **Argv) {
  prepareSignals();
  InitLLVM X(Argc, Argv);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "mygpu-run " MYGPU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv,
                              "Runs a kernel on a simulated MyGPU\n");
  exitOnError(run());
  return 0;
}
