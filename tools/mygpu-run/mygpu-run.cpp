//===-- mygpu-run.cpp - Run one kernel on the simulator -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/FindingLog.h"
#include "Debug.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "Search.h"
#include "Support/Output.h"
#include "mygpu/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu;

static cl::OptionCategory Category("mygpu-run options");

static cl::list<std::string>
    Operands(cl::Positional, cl::cat(Category),
             cl::desc("OBJECT KERNEL ARGUMENT... | CAPTURE [OBJECT]"));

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

static cl::opt<std::string> TimelinePath(
    "timeline", cl::cat(Category), cl::value_desc("FILE"),
    cl::desc("Profile, and write a timeline of warps and pipes for Perfetto"));

static cl::opt<uint64_t>
    TimelineFrom("timeline-from", cl::cat(Category), cl::value_desc("CYCLE"),
                 cl::desc("Start the timeline's tracks at this cycle (0)"));

static cl::opt<uint64_t>
    Shuffle("shuffle", cl::cat(Category), cl::value_desc("SEED"),
            cl::desc("Run groups and warps in a seeded random order"));

static cl::opt<std::string>
    Trace("trace", cl::cat(Category), cl::ValueOptional,
          cl::value_desc("X[,Y[,Z]][:WARP]"),
          cl::desc("Print what one warp of one block does; the first unless "
                   "given"));

static cl::opt<bool>
    CheckRaces("check-races", cl::cat(Category),
               cl::desc("Fault on a race, or on a use of unwritten bytes"));

static cl::opt<bool>
    Debugging("debug", cl::cat(Category),
              cl::desc("Run under a debugger that has gdb's commands"));

static cl::list<std::string>
    DebugCommands("ex", cl::cat(Category), cl::value_desc("COMMAND"),
                  cl::desc("With --debug, obey a command; may be repeated"));

static cl::list<std::string>
    DebugScripts("x", cl::cat(Category), cl::value_desc("FILE"),
                 cl::desc("With --debug, obey the commands in a file"));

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

static cl::list<std::string>
    Saves("save", cl::cat(Category), cl::value_desc("N:FILE.npy"),
          cl::desc("After a replay, save the bytes that argument N points to; "
                   "may be repeated"));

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
  Options.Profiled = Profiling.getNumOccurrences() || !TimelinePath.empty();
  if (!TimelinePath.empty())
    Options.TimelineFrom = TimelineFrom;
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
  std::string Tuning, JSON, Page, Events, Text;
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
  if (raw_string_ostream OS(Events); !TimelinePath.empty()) {
    writeTimeline(OS, Launch);
    Files.push_back({TimelinePath, {Events}});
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
  auto Findings = runtime::FindingLog::open();
  if (!Findings)
    return Findings.takeError();
  if (*Findings)
    (*Findings)->watch(Options, Ready.kernel());
  Expected<LaunchReport> Report = Ready.run(Options);
  if (IsShown)
    errs() << EraseLine;
  // A trace comes before the fault that ends it.
  outs().flush();
  return Report;
}

static Error checkDebugOptions() {
  if (!Debugging)
    return DebugCommands.empty() && DebugScripts.empty()
               ? Error::success()
               : createStringError("-ex and -x are only for --debug");
  for (const cl::Option *Other :
       std::initializer_list<cl::Option *>{&Timing, &Profiling, &SearchPath})
    if (Other->getNumOccurrences())
      return createStringError("--debug counts no cycles; leave out --" +
                               Other->ArgStr);
  return Error::success();
}

/// In the order of the command line.
static Error addDebugCommands(debug::Console &Input) {
  size_t Command = 0;
  auto AddCommandsBefore = [&](unsigned Position) {
    for (; Command != DebugCommands.size() &&
           DebugCommands.getPosition(Command) < Position;
         ++Command)
      Input.addCommand(DebugCommands[Command]);
  };
  for (auto [Index, Path] : enumerate(DebugScripts)) {
    AddCommandsBefore(DebugScripts.getPosition(Index));
    if (Error E = Input.addFile(Path))
      return E;
  }
  AddCommandsBefore(UINT_MAX);
  return Error::success();
}

static Error runDebugger(PreparedLaunch &Launch, const LaunchRequest &Request) {
  debug::Console Input;
  if (Error E = addDebugCommands(Input))
    return E;
  Expected<DebugOutcome> Outcome =
      debugLaunch(Launch, Request.Options, Input, [&] {
        return PreparedLaunch::create(Launch.object(), Request);
      });
  if (!Outcome)
    return Outcome.takeError();
  if (Outcome->HasFailed)
    return createStringError("not all of the debugger's commands succeeded");
  if (!Outcome->Report)
    return flushStandardOutput();
  return save(
      {Launch.object(), Launch.kernel(), Launch.config(), *Outcome->Report},
      Launch.arguments().Results, std::nullopt);
}

static Error checkSearchOptions(StringRef Source) {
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
  if (Source == "-" || Source.ends_with(".mgo") || Source.ends_with(".s"))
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
  if ((TimelinePath.getNumOccurrences() || TimelineFrom.getNumOccurrences()) &&
      (TimelinePath.empty() || TimelinePath == "-"))
    return createStringError("--timeline needs a file's name");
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

static Expected<LaunchRequest> getRequest() {
  if (Operands.size() < 2)
    return createStringError("expected a code object and a kernel's name, or a "
                             "capture; try --help");
  if (!Saves.empty())
    return createStringError("--save is only for a capture; give inout:");
  LaunchRequest Request = {Operands[0], Operands[1],
                           ArrayRef<std::string>(Operands).drop_front(2)};
  Request.IsCooperative = Cooperative;
  if (Error E = getLaunchConfig().moveInto(Request.Config))
    return E;
  return Request;
}

static Expected<LaunchRequest> getReplayRequest(const capture::Reader &Saved) {
  if (Operands.size() > 2)
    return createStringError(
        "a capture has its kernel and arguments; only other "
        "code may follow it");
  for (const cl::Option *Given : std::initializer_list<cl::Option *>{
           &Grid, &Block, &DynamicSharedBytes, &Cooperative})
    if (Given->getNumOccurrences())
      return createStringError("a capture has its launch; leave out --" +
                               Given->ArgStr);
  const capture::Manifest &Launch = Saved.manifest();
  LaunchRequest Request = {Operands[Operands.size() - 1], Launch.KernelName,
                           Saves, Launch.Config};
  Request.Capture = &Saved;
  if (StackBytes.getNumOccurrences())
    Request.Config.StackBytes = StackBytes;
  return Request;
}

/// Whether the code is that of a capture.
static bool usesCapturedCode(const LaunchRequest &Request) {
  return Request.Capture && Operands.size() == 1;
}

static Expected<SearchResult> search(const LaunchRequest &Request) {
  Compiler CC = {Request.Path};
  std::vector<std::string> Words;
  if (Request.Capture) {
    const capture::Manifest &Launch = Request.Capture->manifest();
    if (usesCapturedCode(Request)) {
      if (!Launch.Origin)
        return createStringError(
            Request.Path + ": the program did not compile this code as it ran, "
                           "so --search needs its source after the capture");
      CC = {Launch.Origin->Extension, {}, Launch.Origin->Contents};
      Words = Launch.Origin->Options;
    }
    Words.push_back("-mcpu=" + Launch.Processor);
    if (is_contained({".cu", ".hip", ".cpp"}, sys::path::extension(CC.Source)))
      Words.emplace_back("--offload-device-only");
  }
  append_range(Words, CompilerOptions);
  // Each build then names the figures, and runs on them.
  if (!FigurePath.empty())
    Words.push_back("--figures=" + FigurePath);
  CC.Options = Words;
  return searchForTuning(Request, CC, SearchPath);
}

static Expected<CodeObject> readObject(const LaunchRequest &Request) {
  const capture::Manifest *Launch =
      usesCapturedCode(Request) ? &Request.Capture->manifest() : nullptr;
  Expected<CodeObject> Object =
      Launch ? CodeObject::read({Launch->Object, Request.Path})
             : CodeObject::readFile(Request.Path);
  if (!Object)
    return Object;
  if (!FigurePath.empty()) {
    if (Error E = bindToFigures(*Object, Request.Path))
      return E;
  } else if (Launch) {
    if (Error E = Object->bindTo(Launch->Processor))
      return createFileError(Request.Path, std::move(E));
  }
  return Object;
}

static Error run() {
  if (Error E = checkOptions())
    return E;
  if (Error E = checkDebugOptions())
    return E;
  std::optional<capture::Reader> Capture;
  if (!Operands.empty() && capture::Reader::isCapture(Operands[0]))
    if (Error E = capture::Reader::open(Operands[0]).moveInto(Capture))
      return E;
  LaunchRequest Request;
  if (Error E = (Capture ? getReplayRequest(*Capture) : getRequest())
                    .moveInto(Request))
    return E;
  if (Error E = checkSearchOptions(Request.Path))
    return E;
  if (Error E = getRunOptions().moveInto(Request.Options))
    return E;

  std::optional<SearchResult> Search;
  if (!SearchPath.empty())
    if (Error E = search(Request).moveInto(Search))
      return E;
  Expected<CodeObject> Object =
      Search ? CodeObject::read({Search->Object, Request.Path})
             : readObject(Request);
  if (!Object)
    return Object.takeError();
  Expected<PreparedLaunch> Launch =
      PreparedLaunch::create(std::move(*Object), Request);
  if (!Launch)
    return Launch.takeError();
  if (Debugging)
    return runDebugger(*Launch, Request);

  Expected<LaunchReport> Report = launch(*Launch, Request.Options);
  ArrayRef<ResultBuffer> Results = Launch->arguments().Results;
  auto IsStandardOutput = [](const ResultBuffer &B) { return B.Path == "-"; };
  bool IsOutputTaken =
      JSONPath == "-" || SearchPath == "-" || any_of(Results, IsStandardOutput);
  Launch->showPrinted(IsOutputTaken ? errs() : outs());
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
