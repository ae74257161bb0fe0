//===-- KeepOutput.cpp - Keep an old output if a tool fails ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepOutput.h"
#include "Support/TempFile.h"
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mygpu;

namespace {
/// Where on the command line the output's name is.
struct OutputName {
  std::string *Word = nullptr;
  size_t Start = 0;
};
} // namespace

static OutputName findOutput(std::vector<std::string> &Words) {
  OutputName Found;
  for (size_t I = 1; I < Words.size() && Words[I] != "--"; ++I) {
    size_t Equals = Words[I].find('=');
    if (!isOutputOption(Words[I].substr(0, Equals)))
      continue;
    if (Equals != std::string::npos)
      Found = {&Words[I], Equals + 1};
    else if (++I != Words.size())
      Found = {&Words[I], 0};
  }
  return Found;
}

std::string mygpu::execute(std::vector<std::string> &Words) {
  std::vector<char *> Command;
  Command.reserve(Words.size() + 1);
  for (std::string &Word : Words)
    Command.push_back(Word.data());
  Command.push_back(nullptr);
  execv(Command.front(), Command.data());
  return "cannot run " + Words.front() + ": " + std::strerror(errno);
}

/// Passes on to \p Child each of the blocked \p Signals. Returns its status.
static int waitFor(pid_t Child, const sigset_t &Signals) {
  int Status = 0;
  while (!waitpid(Child, &Status, WNOHANG))
    if (int Signal = sigwaitinfo(&Signals, nullptr);
        Signal > 0 && Signal != SIGCHLD)
      kill(Child, Signal);
  return Status;
}

[[noreturn]] static void endAs(int Status) {
  if (WIFSIGNALED(Status)) {
    // The tool's core dump is the one to keep.
    const rlimit NoCore = {0, 0};
    setrlimit(RLIMIT_CORE, &NoCore);
    sigset_t None;
    sigemptyset(&None);
    sigprocmask(SIG_SETMASK, &None, nullptr);
    raise(WTERMSIG(Status));
  }
  _exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : 1);
}

std::string mygpu::runKeepingOutput(std::vector<std::string> Words) {
  // Past the limit on a file's size, the tool then gets an error to report.
  sigset_t Signals, Before;
  sigemptyset(&Signals);
  sigaddset(&Signals, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &Signals, nullptr);

  auto [Word, Start] = findOutput(Words);
  const std::string Output = Word ? Word->substr(Start) : "-";
  if (!isReplaceable(Output))
    return execute(Words);

  int Status;
  {
    const TempFile Fresh(Output);
    // The tool's own message is the better one, and it may need no new file.
    if (access((Fresh.path().parent_path() / ".").c_str(), W_OK))
      return execute(Words);
    Word->replace(Start, std::string::npos, Fresh.path());

    for (int Signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM})
      sigaddset(&Signals, Signal);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &Signals, &Before);
    pid_t Child = fork();
    if (Child < 0)
      return std::string("cannot start a process: ") + std::strerror(errno);
    if (Child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      sigprocmask(SIG_SETMASK, &Before, nullptr);
      return execute(Words);
    }
    Status = waitFor(Child, Signals);
    // With an option such as --version, the tool writes no file.
    if (!Status && !access(Fresh.path().c_str(), F_OK))
      if (std::error_code EC = Fresh.keep())
        return "cannot write " + Output + ": " + EC.message();
  }
  endAs(Status);
}
