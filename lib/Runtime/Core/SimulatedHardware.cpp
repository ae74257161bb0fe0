//===-- SimulatedHardware.cpp - The simulator as a device -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/reference/runtime.md lists the environment variables that are read
/// here.
///
//===----------------------------------------------------------------------===//

#include "Capturer.h"
#include "Failure.h"
#include "FindingLog.h"
#include "Hardware.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "mygpu/Allocations.h"
#include "mygpu/Report.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <mutex>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

// Chosen. At this clock a cycle is a nanosecond, so events count cycles.
constexpr unsigned ClockMHz = 1000;
constexpr uint64_t MemoryBytes = uint64_t(4) << 30;
/// Chosen: how far apart a checked program's allocations are.
constexpr uint64_t GuardBytes = 16 << 20;

namespace {

struct Settings {
  /// If set, it overrides what the API asks for.
  std::optional<uint64_t> Timing;
  std::optional<uint64_t> Threads;
  std::optional<uint64_t> ShuffleSeed;
  std::optional<uint64_t> InstructionLimit;
  std::optional<uint64_t> ProfiledLaunches;
  std::optional<uint64_t> TimelineFrom;
  std::string ProfileFolder;
  /// Open for appending, or null.
  std::unique_ptr<raw_fd_ostream> Log;
  std::unique_ptr<Capturer> Captures;
  std::unique_ptr<FindingLog> Findings;

  static Expected<Settings> read();
};

class SimulatedHardware final : public Hardware {
public:
  SimulatedHardware(std::unique_ptr<Device> Simulator,
                    const MyGPU::Processor &Machine, Settings Chosen)
      : Properties{Machine, MemoryBytes, ClockMHz}, Chosen(std::move(Chosen)),
        Simulator(std::move(Simulator)) {}

  const HardwareProperties &properties() const override { return Properties; }

  Expected<uint64_t> allocate(uint64_t Size,
                              MutableArrayRef<uint8_t> Backing) override {
    std::scoped_lock Lock(Mutex);
    if (Chosen.Findings)
      consumeError(Simulator->reserve(GuardBytes, 1).takeError());
    return Simulator->allocate(Size, Backing);
  }

  Error map(MutableArrayRef<uint8_t> Bytes) override {
    std::scoped_lock Lock(Mutex);
    return Simulator->map(Bytes).takeError();
  }

  Error mapLog(MutableArrayRef<uint8_t> Bytes) override {
    std::scoped_lock Lock(Mutex);
    if (Chosen.Captures)
      Chosen.Captures->LogAddress = reinterpret_cast<uintptr_t>(Bytes.data());
    return Simulator->map(Bytes).takeError();
  }

  Expected<uint64_t> reserve(uint64_t Size, uint64_t Alignment) override {
    std::scoped_lock Lock(Mutex);
    return Simulator->reserve(Size, Alignment);
  }

  Error alias(uint64_t Address, uint64_t Original, uint64_t Size) override {
    std::scoped_lock Lock(Mutex);
    return Simulator->alias(Address, Original, Size);
  }

  void release(uint64_t Address) override {
    std::scoped_lock Lock(Mutex);
    cantFail(Simulator->release(Address));
  }

  Error read(uint64_t Address, MutableArrayRef<uint8_t> Bytes) override;
  Error write(uint64_t Address, ArrayRef<uint8_t> Bytes) override;
  Expected<std::unique_ptr<ResidentCode>> load(CodeObject Object) override;
  Expected<uint64_t> launch(const ResidentCode &Code, const Kernel &Entry,
                            const LaunchConfig &Config, bool Timed,
                            LaunchHooks Hooks) override;
  void setHalted(bool Halted) override { IsHalted = Halted; }

  Allocations *checkedAllocations() override {
    return Chosen.Findings ? &Allocated : nullptr;
  }

private:
  struct SimulatedCode final : ResidentCode {
    SimulatedHardware &Owner;
    const mygpu::Module &Loaded;
    /// Of each kernel, under the owner's mutex.
    mutable DenseMap<const Kernel *, uint64_t> Launches;

    SimulatedCode(SimulatedHardware &Owner, const mygpu::Module &Loaded)
        : Owner(Owner), Loaded(Loaded) {}
    ~SimulatedCode() override {
      std::scoped_lock Lock(Owner.Mutex);
      Owner.Simulator->unload(Loaded);
    }

    const CodeObject &object() const override { return Loaded.object(); }
    uint64_t addressOf(const Symbol &Sym) const override {
      return Loaded.addressOf(Sym);
    }
  };

  /// Gives \p Visit each piece of a range, and its offset in that.
  Error visit(uint64_t Address, uint64_t Size,
              function_ref<void(MutableArrayRef<uint8_t>, uint64_t)> Visit);
  void writeProfile(const LaunchRecord &Launch);
  void appendToLog(const LaunchRecord &Launch);

  const HardwareProperties Properties;
  const Settings Chosen;
  /// For all that the simulator does but launches.
  std::mutex Mutex;
  std::unique_ptr<Device> Simulator;
  Allocations Allocated;
  std::atomic<bool> IsHalted = false;
  std::atomic<unsigned> NumProfiles = 0;
};

} // namespace

static std::string getVariable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

Expected<Settings> Settings::read() {
  Settings Result;
  for (auto [Name, Value] :
       {std::pair("MYGPU_TIMING", &Result.Timing),
        std::pair("MYGPU_THREADS", &Result.Threads),
        std::pair("MYGPU_SHUFFLE", &Result.ShuffleSeed),
        std::pair("MYGPU_PROFILE_LAUNCHES", &Result.ProfiledLaunches),
        std::pair("MYGPU_TIMELINE_FROM", &Result.TimelineFrom),
        std::pair("MYGPU_MAX_INSTRUCTIONS", &Result.InstructionLimit)}) {
    std::string Text = getVariable(Name);
    if (!Text.empty() && StringRef(Text).getAsInteger(10, Value->emplace()))
      return createStringError(Twine(Name) + ": expected a number, not '" +
                               Text + "'");
  }
  // The application may change its folder later.
  SmallString<128> Folder(getVariable("MYGPU_PROFILE"));
  if (!Folder.empty() && Folder != "-") {
    std::error_code EC = sys::fs::create_directories(Folder);
    if (!EC)
      EC = sys::fs::make_absolute(Folder);
    if (EC)
      return createFileError("MYGPU_PROFILE=" + Folder, EC);
  }
  Result.ProfileFolder = Folder.str();

  if (const std::string Path = getVariable("MYGPU_LOG"); !Path.empty()) {
    std::error_code EC;
    Result.Log = std::make_unique<raw_fd_ostream>(Path, EC, sys::fs::OF_Append);
    if (EC)
      return createFileError("MYGPU_LOG=" + Path, EC);
    Result.Log->SetUnbuffered();
  }
  if (Error E = Capturer::create().moveInto(Result.Captures))
    return E;
  if (Error E = FindingLog::open().moveInto(Result.Findings))
    return E;
  return Result;
}

Error SimulatedHardware::visit(
    uint64_t Address, uint64_t Size,
    function_ref<void(MutableArrayRef<uint8_t>, uint64_t)> Visit) {
  std::scoped_lock Lock(Mutex);
  for (uint64_t Done = 0; Done != Size;) {
    // Neighbouring mappings are not neighbours on the host.
    uint64_t Start = Address + Done;
    auto Piece = Simulator->view(
        Start, std::min(Size - Done, MappingBytes - Start % MappingBytes));
    if (!Piece)
      return Piece.takeError();
    Visit(*Piece, Done);
    Done += Piece->size();
  }
  return Error::success();
}

Error SimulatedHardware::read(uint64_t Address,
                              MutableArrayRef<uint8_t> Bytes) {
  return visit(Address, Bytes.size(), [&](auto Piece, uint64_t Offset) {
    copy(Piece, Bytes.begin() + Offset);
  });
}

Error SimulatedHardware::write(uint64_t Address, ArrayRef<uint8_t> Bytes) {
  if (Chosen.Findings)
    Allocated.noteWrite(Address, Bytes.size());
  return visit(Address, Bytes.size(), [&](auto Piece, uint64_t Offset) {
    copy(Bytes.slice(Offset, Piece.size()), Piece.begin());
  });
}

Expected<std::unique_ptr<ResidentCode>>
SimulatedHardware::load(CodeObject Object) {
  std::scoped_lock Lock(Mutex);
  Expected<const mygpu::Module &> Loaded = Simulator->load(std::move(Object));
  if (!Loaded)
    return Loaded.takeError();
  return std::make_unique<SimulatedCode>(*this, *Loaded);
}

void SimulatedHardware::writeProfile(const LaunchRecord &Launch) {
  if (Chosen.ProfileFolder == "-") {
    std::string Text;
    raw_string_ostream OS(Text);
    writeTextReport(OS, Launch);
    return warn(StringRef(Text).rtrim());
  }

  std::string Stem = formatv("{0}/{1}-{2:d5}-{3}", Chosen.ProfileFolder,
                             sys::Process::getProcessId(), ++NumProfiles,
                             toFileName(Launch.Entry.Name));
  auto Save = [&](const std::string &Path, auto Write) {
    std::error_code EC;
    raw_fd_ostream OS(Path, EC);
    if (!EC) {
      Write(OS, Launch);
      OS.close();
      EC = OS.error();
      OS.clear_error();
      // Half a file would pass for a profile.
      if (EC)
        ::unlink(Path.c_str());
    }
    if (EC)
      warn("cannot write " + Path + ": " + EC.message());
  };
  Save(Stem + ".txt", [](auto &OS, auto &Run) { writeTextReport(OS, Run); });
  Save(Stem + ".json", writeJSONReport);
  Save(Stem + ".html", [](auto &OS, auto &Run) { writeHTMLReport(OS, Run); });
  Save(Stem + ".trace", writeTimeline);
}

void SimulatedHardware::appendToLog(const LaunchRecord &Launch) {
  // In one write, so that several processes can share the file.
  std::string Line;
  raw_string_ostream OS(Line);
  writeJSONLine(OS, Launch);
  std::scoped_lock Lock(Mutex);
  *Chosen.Log << Line;
  if (Chosen.Log->has_error())
    warn("cannot write MYGPU_LOG: " + Chosen.Log->error().message());
  Chosen.Log->clear_error();
}

static Failure::KindType classify(const KernelFault &Fault) {
  switch (Fault.Kind) {
  case KernelFault::BadAddress:
  case KernelFault::Freed:
    return Failure::IllegalAccess;
  case KernelFault::Misaligned:
    return Failure::MisalignedAccess;
  default:
    return Failure::Fault;
  }
}

Expected<uint64_t> SimulatedHardware::launch(const ResidentCode &Code,
                                             const Kernel &Entry,
                                             const LaunchConfig &Config,
                                             bool Timed, LaunchHooks Hooks) {
  RunOptions Options;
  Options.Timed = Chosen.Timing.value_or(Timed);
  Options.Profiled = !Chosen.ProfileFolder.empty();
  const auto &Simulated = static_cast<const SimulatedCode &>(Code);
  if (Options.Profiled && Chosen.ProfiledLaunches) {
    std::scoped_lock Lock(Mutex);
    Options.Profiled = Simulated.Launches[&Entry]++ < *Chosen.ProfiledLaunches;
  }
  if (Chosen.ProfileFolder != "-")
    Options.TimelineFrom = Chosen.TimelineFrom.value_or(0);
  Options.ShuffleSeed = Chosen.ShuffleSeed;
  Options.HostThreads = Chosen.Threads.value_or(0);
  Options.InstructionLimit = Chosen.InstructionLimit.value_or(0);
  Options.OnProgress = [&](const LaunchProgress &) { Hooks.OnProgress(); };
  Options.OnWait = Hooks.OnWait;
  Options.IsAlone = Hooks.IsAlone;
  Options.Halt = &IsHalted;
  Options.Allocated = checkedAllocations();
  if (Chosen.Findings)
    Chosen.Findings->watch(Options, Entry);

  std::string OnlyForFault;
  if (Chosen.Captures) {
    std::scoped_lock Lock(Mutex);
    OnlyForFault =
        Chosen.Captures->save(*Simulator, Simulated.Loaded, Entry, Config);
  }
  Expected<LaunchReport> Report =
      Simulator->launch(Simulated.Loaded, Entry, Config, Options);
  if (!Report)
    return handleErrors(Report.takeError(), [](const KernelFault &Fault) {
      return fail(classify(Fault), Fault.message());
    });
  if (!OnlyForFault.empty())
    ::unlink(OnlyForFault.c_str());
  if (Options.Profiled)
    writeProfile({Code.object(), Entry, Config, *Report});
  if (Chosen.Log)
    appendToLog({Code.object(), Entry, Config, *Report});
  if (Report->Timing)
    return Report->Timing->Cycles;
  // The least that it could have taken.
  const MyGPU::Processor &Machine = Properties.Machine;
  return divideCeil(Report->WarpInstructions,
                    Machine.Multiprocessors * Machine.SubCores);
}

static Expected<const MyGPU::Processor &> chooseMachine() {
  Expected<const MyGPU::Processor &> Named =
      MyGPU::findProcessor(getVariable("MYGPU_PROCESSOR"));
  if (!Named)
    return createStringError("MYGPU_PROCESSOR: " + toString(Named.takeError()));
  const std::string Path = getVariable("MYGPU_FIGURES");
  if (Path.empty())
    return Named;
  Expected<const MyGPU::Processor &> Chosen =
      MyGPU::applyFigureFile(Named->Name, Path);
  if (!Chosen)
    return createStringError("MYGPU_FIGURES: " + toString(Chosen.takeError()));
  return Chosen;
}

Expected<std::unique_ptr<Hardware>> runtime::openHardware() {
  Expected<Settings> Chosen = Settings::read();
  if (!Chosen)
    return Chosen.takeError();
  Expected<const MyGPU::Processor &> Machine = chooseMachine();
  if (!Machine)
    return Machine.takeError();
  return std::make_unique<SimulatedHardware>(
      cantFail(Device::create(Machine->Name)), *Machine, std::move(*Chosen));
}
