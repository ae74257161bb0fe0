//===-- mygpu-check.cpp - Run a program with its kernels checked ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/FindingLog.h"
#include "Relay.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;

static cl::OptionCategory Category("mygpu-check options");
static cl::list<std::string>
    Ignored("ignore", cl::CommaSeparated, cl::value_desc("KIND,..."),
            cl::desc("Leave out these kinds of finding: bounds, freed, "
                     "uninitialized, race, barrier or fault"),
            cl::cat(Category));

// The last two are a shell's.
constexpr int FoundStatus = 1;
constexpr int FailedStatus = 2;
constexpr int NotStartedStatus = 127;
constexpr int SignalledStatus = 128;

static void complain(Error E) {
  WithColor::error(errs(), "mygpu-check") << toString(std::move(E)) << '\n';
}

/// Sets what the runtimes of the program and of its children will read.
static void prepareEnvironment(const char *Self, StringRef Log) {
  auto Set = [](StringRef Name, const Twine &Value, bool Overwrite = true) {
    setenv(Name.str().c_str(), Value.str().c_str(), Overwrite);
  };
  Set(runtime::FindingLog::Setting, Log);
  Set("MYGPU_EXACT_BOUNDS", "1");
  unsetenv("MYGPU_PADDING");
  Set("MYGPU_BUILD_OPTIONS",
      "-g " + sys::Process::GetEnv("MYGPU_BUILD_OPTIONS").value_or(""));

  std::string Tool = sys::fs::getMainExecutable(Self, &Category);
  SmallString<128> Driver(sys::path::parent_path(sys::path::parent_path(Tool)));
  sys::path::append(Driver, "lib", "libMyGPUOpenCL.so");
  if (sys::fs::exists(Driver))
    Set("OCL_ICD_VENDORS", Driver, /*Overwrite=*/false);
}

/// Becomes the program that \p Words name, with the signals of \p Mask blocked.
[[noreturn]] static void become(char **Words, const sigset_t &Mask) {
  // Whoever kills mygpu-check means the program.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, &Mask, nullptr);
  execvp(Words[0], Words);
  complain(createFileError(Words[0], errnoAsErrorCode()));
  _exit(NotStartedStatus);
}

/// Returns the status that a shell would give for \p Child. The signals of \p
/// Awaited are blocked. Those that end a program are passed on to it, so that
/// the findings of one that hangs are still summed up.
static Expected<int> follow(pid_t Child, const sigset_t &Awaited,
                            check::Relay &Findings) {
  constexpr timespec Interval = {0, 200'000'000};
  for (;;) {
    int Status = 0;
    bool HasEnded = waitpid(Child, &Status, WNOHANG) != 0;
    if (Error E = Findings.poll())
      return E;
    if (HasEnded)
      return WIFSIGNALED(Status) ? SignalledStatus + WTERMSIG(Status)
                                 : WEXITSTATUS(Status);
    // A terminal's signal has reached the program already.
    siginfo_t Info;
    int Signal = sigtimedwait(&Awaited, &Info, &Interval);
    if (Signal > 0 && Signal != SIGCHLD && Info.si_code != SI_KERNEL)
      kill(Child, Signal);
  }
}

static Expected<int> run(const char *Self, char **Command) {
  for (const std::string &Kind : Ignored)
    if (!is_contained(runtime::FindingKinds, Kind))
      return createStringError("--ignore: '" + Kind + "' is none of " +
                               join(ArrayRef(runtime::FindingKinds), ", "));
  if (!*Command)
    return createStringError("no program is named; try --help");

  int Log = -1;
  SmallString<128> Path;
  std::error_code EC =
      sys::fs::createTemporaryFile("mygpu-check", "json", Log, Path);
  FileRemover Remover(Path);
  if (!EC)
    EC = sys::fs::make_absolute(Path);
  if (EC)
    return createStringError("cannot make a temporary file: " + EC.message());
  prepareEnvironment(Self, Path);

  sigset_t Awaited, Original;
  sigemptyset(&Awaited);
  for (int Signal : {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM})
    sigaddset(&Awaited, Signal);
  sigprocmask(SIG_BLOCK, &Awaited, &Original);
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Child = fork();
  if (Child < 0)
    return createFileError(*Command, errnoAsErrorCode());
  if (Child == 0)
    become(Command, Original);

  check::Relay Findings(Log, Ignored, errs());
  Expected<int> Status = follow(Child, Awaited, Findings);
  if (!Status)
    return createFileError(Path, Status.takeError());
  if (*Status == NotStartedStatus && !Findings.hasLaunches())
    return *Status;
  Findings.summarize();
  if (*Status)
    WithColor::note(errs(), "mygpu-check")
        << "the program's own status was " << *Status << '\n';
  return Findings.hasFindings() ? FoundStatus : *Status;
}

int main(int Count, char **Words) {
  // The program's own words are passed on untouched.
  int NumOurs = 1;
  while (NumOurs < Count && Words[NumOurs][0] == '-') {
    StringRef Word = Words[NumOurs++];
    if (Word == "--")
      break;
    NumOurs += NumOurs < Count && Word.ltrim('-') == Ignored.ArgStr;
  }
  cl::HideUnrelatedOptions(Category);
  if (!cl::ParseCommandLineOptions(
          NumOurs, Words,
          "Runs PROGRAM, and reports what its kernels do wrong\n\n"
          "  mygpu-check [options] PROGRAM [ARGUMENT...]\n",
          &errs()))
    return FailedStatus;

  Expected<int> Status = run(Words[0], Words + NumOurs);
  if (Status)
    return *Status;
  complain(Status.takeError());
  return FailedStatus;
}
