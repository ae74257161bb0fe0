//===-- Reporter.cpp - From what the checks saw to findings ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reporter.h"
#include "../Program.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Whereabouts.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// Chosen: how many warp instructions a late write is given.
constexpr uint64_t Patience = 1U << 22;
constexpr size_t MaxLibraryFrames = 4;

static std::string formatIndex(const Dim3 &Index) {
  return formatv("({0:$[,]})", make_range(Index.begin(), Index.end()));
}

/// A kernel such as Thrust's has no line of the user's, so it gets its own.
static void addLibraryLines(KernelFault &Fault, const DebugInfo &Lines) {
  if (Fault.sourceLine())
    return;
  for (KernelFault::Site *Each :
       {&Fault.Instruction, Fault.Earlier ? &*Fault.Earlier : nullptr}) {
    if (!Each)
      continue;
    Each->Source = Lines.locateInHeaders(Each->Offset);
    Each->Source.truncate(std::min(Each->Source.size(), MaxLibraryFrames));
  }
}

std::string Reporter::nameThread(const Party &Who, uint64_t FromBlock) const {
  const Launch &Setup = X.launch();
  std::string Name =
      "thread " +
      formatIndex(
          unflatten(Who.Warp * Setup.Machine.WarpSize + Who.Lane, Setup.Block));
  if (Who.Block != FromBlock)
    Name += " of block " + formatIndex(unflatten(Who.Block, Setup.Grid));
  return Name;
}

KernelFault::Site Reporter::siteOf(const Event &What) const {
  const Program &Code = X.launch().Code;
  KernelFault::Site Place = Code.describeFault(*What.At);
  if (What.Caller)
    Place.Source = Code.describeFault(*What.Caller).Source;
  return Place;
}

unsigned Reporter::lineOf(const Event &What) const {
  SourceStack Source = siteOf(What).Source;
  return Source.empty() ? 0 : Source.front().Line;
}

std::string Reporter::causeOf(const Suspicion &Found) const {
  const auto &[Kind, Who, Space, Address, Other, Cure, Signal] = Found;
  if (Kind == KernelFault::Barrier)
    return "not all threads reach this barrier: " +
           nameThread(Other, Who.Block) +
           (Other.At->Opcode == MyGPU::EXIT ? " has exited"
                                            : " waits at another");
  std::string Access =
      formatv("the {0}-byte {1} at {2} address {3:x}", Who.Size,
              MemoryAccess::nameOf(Who.Kind), nameOf(Space), Address);
  if (Kind == KernelFault::Uninitialized)
    return Access + " reads uninitialized memory, which nothing has written";
  if (Kind == KernelFault::BadAddress)
    return Access + " is out of bounds";
  return formatv("race: nothing orders {0} after the {1} by {2}", Access,
                 MemoryAccess::nameOf(Other.Kind),
                 nameThread(Other, Who.Block));
}

std::string Reporter::adviceOn(const Suspicion &Found) const {
  switch (Found.Cure) {
  case Advice::None:
    return "";
  case Advice::SyncWarp:
    return "the threads are in one warp, but its lanes need not run in step; "
           "put a barrier between the two, or make both atomic";
  case Advice::SyncBlock:
    return "the threads are in one block; put a barrier between the two, or "
           "make both atomic";
  case Advice::SyncGrid:
    return "the threads are in different blocks, which no block barrier orders";
  case Advice::ReadersFence:
    return formatv("missing fence: this thread has seen the other's signal, "
                   "but has no fence of {0} scope between that and this access",
                   Found.Who.Block == Found.Other.Block ? "block" : "device");
  case Advice::WiderFence:
    return "missing fence: the other thread's fence or signal has only block "
           "scope, and the threads are in different blocks";
  case Advice::WiderAtomic:
    return "an atomic of block scope is not atomic for another block";
  case Advice::Fences:
    SourceStack Source = siteOf(Found.Signal).Source;
    return formatv(
        "missing fence: if the {0}{1} is the signal between the threads, it "
        "needs a fence before it and its reader one after it, with a barrier "
        "for any other thread that takes part",
        MemoryAccess::nameOf(Found.Signal.Kind),
        Source.empty() ? "" : " at " + Source.front().str());
  }
  llvm_unreachable("unknown advice");
}

std::unique_ptr<KernelFault> Reporter::describe(const Suspicion &Found) const {
  const Launch &Setup = X.launch();
  const Party &Who = Found.Who;
  auto Fault = std::make_unique<KernelFault>();
  Fault->Kind = Found.Kind;
  Fault->KernelName = Setup.Entry.Name;
  Fault->Block = unflatten(Who.Block, Setup.Grid);
  Fault->Thread =
      unflatten(Who.Warp * Setup.Machine.WarpSize + Who.Lane, Setup.Block);
  Fault->Warp = Who.Warp;
  Fault->Lane = Who.Lane;
  Fault->Instruction = siteOf(Who);
  Fault->Cause = causeOf(Found);
  if (Found.Other.At)
    Fault->Earlier = siteOf(Found.Other);
  // The calls are known only while the thread is still there.
  const Warp &W = X.warp();
  if (&X.instruction() == Who.At && W.Index == Who.Warp &&
      W.Parent->Index == Fault->Block)
    for (const Instruction *Call : W.Calls.callersOf(Who.Lane))
      Fault->Callers.push_back(Setup.Code.describeFault(*Call));

  addLibraryLines(*Fault, Setup.Code.debugInfo());

  if (Found.Kind != KernelFault::Barrier && Found.Space == MemorySpace::Global)
    explainAddress(*Fault, Found.Address, X.options().Allocated, Loaded,
                   Config);
  if (Found.Space == MemorySpace::Shared)
    explainSharedAddress(*Fault, Found.Address, Loaded, Setup);
  if (std::string Text = adviceOn(Found); !Text.empty())
    Fault->Notes.push_back(std::move(Text));
  return Fault;
}

void Reporter::deliver(const Suspicion &Found) {
  const RunOptions &Options = X.options();
  if (Options.OnFinding)
    Options.OnFinding(*describe(Found));
  // It takes the place of any fault that the bad value has gone on to cause.
  if (Options.CheckRaces &&
      is_contained({KernelFault::Race, KernelFault::Uninitialized},
                   Found.Kind) &&
      !std::exchange(HasRaised, true))
    X.raise(describe(Found));
}

void Reporter::report(const Suspicion &Found) {
  if (!Reported.insert(keyOf(Found.Kind, Found.Who, Found.Other)).second)
    return;
  if (Found.Kind == KernelFault::Race) {
    Racing.insert_range(ArrayRef({Found.Who.At, Found.Other.At}));
  } else if (Found.Kind == KernelFault::Uninitialized) {
    Waiting.push_back(Found);
    Deadline = std::min(Deadline, X.numInstructions() + Patience);
    return;
  }
  deliver(Found);
}

Mark Reporter::doubt(Mark::Severity Level, const Suspicion &Found) {
  Key Wanted = keyOf(Found.Kind, Found.Who, Found.Other);
  if (Sites.size() == Mark::NumSites && !Sites.contains(Wanted))
    return {};
  auto *Entry = Sites.try_emplace(Wanted).first;
  Site &Kept = Entry->second;
  Kept.ByLane.resize(X.launch().Machine.WarpSize);
  Kept.LatestLane = Found.Who.Lane;
  Kept.ByLane[Kept.LatestLane] = Found;
  return {Level, unsigned(Entry - Sites.begin())};
}

void Reporter::onUse(unsigned Lane, Mark Doubt) {
  const Site &Kept = Sites.begin()[Doubt.site()].second;
  report(Kept.ByLane[Kept.ByLane[Lane].Who.At ? Lane : Kept.LatestLane]);
}

void Reporter::flush() {
  Deadline = UINT64_MAX;
  for (const Suspicion &Found : std::exchange(Waiting, {}))
    if (!Racing.contains(Found.Who.At))
      deliver(Found);
}

Error Reporter::finish(Error Outcome) {
  const RunOptions &Options = X.options();
  if (HasRaised)
    return Outcome;
  flush();
  if (HasRaised) {
    consumeError(std::move(Outcome));
    return X.takeFault();
  }
  return handleErrors(
      std::move(Outcome), [&](std::unique_ptr<KernelFault> Fault) {
        addLibraryLines(*Fault, X.launch().Code.debugInfo());
        if (Fault->Address)
          explainAddress(*Fault, *Fault->Address, Options.Allocated, Loaded,
                         Config);
        if (Options.OnFinding && !(Options.Halt && *Options.Halt))
          Options.OnFinding(*Fault);
        return Error(std::move(Fault));
      });
}
