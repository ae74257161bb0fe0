//===-- llc-mygpu.cpp - Start a stock LLVM tool with the plugin loaded ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The name that this program is called by chooses the tool. Its own options
/// go first, so that the user's override them.
///
//===----------------------------------------------------------------------===//

#include "KeepOutput.h"
#include "mygpu/Target.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace fs = std::filesystem;

namespace {
struct Tool {
  /// False if the tool has no option that loads a plugin.
  bool LoadsPlugins;
  std::vector<std::string> Options;
  /// True if what the tool has written is of use even when it is stopped.
  bool SavesProgress = false;
};
} // namespace

static std::map<std::string, Tool> getTools() {
  const std::string Triple = mygpu::TargetTriple;
  const std::string Layout = mygpu::DataLayoutString;
  const std::string Processor = mygpu::DefaultProcessor;
  return {
      {"llc", {true, {"-mtriple=" + Triple}}},
      // opt never asks the target for its data layout.
      {"opt", {true, {"-mtriple=" + Triple, "-data-layout=" + Layout}}},
      {"llvm-mc", {false, {"-triple=" + Triple}}},
      {"llvm-objdump", {false, {"--triple=" + Triple}}},
      // llvm-mca would take the host's processor.
      {"llvm-mca", {false, {"-mtriple=" + Triple, "-mcpu=" + Processor}}},
      {"llvm-reduce", {false, {"-mtriple=" + Triple}, /*SavesProgress=*/true}},
  };
}

/// Has the dynamic loader run \p Program with \p Plugin in it. LD_PRELOAD would
/// also reach what the program starts, such as the test of llvm-reduce, where
/// mygpu-cc cannot hold a second copy of the target.
static std::vector<std::string> preload(const fs::path &Plugin,
                                        const fs::path &Program) {
  Dl_info Loader;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  dladdr(reinterpret_cast<void *>(getauxval(AT_BASE)), &Loader);
  // --preload splits a path at spaces; --library-path does not.
  std::string Folders = Plugin.parent_path();
  if (const char *Others = std::getenv("LD_LIBRARY_PATH"); Others && *Others)
    Folders.append(":").append(Others);
  return {Loader.dli_fname, "--library-path",  Folders,
          "--preload",      Plugin.filename(), Program};
}

/// LLVM's readers would report a syntax error, and quote the bytes.
static bool isUTF16File(const char *Path) {
  std::error_code EC;
  std::string Mark = "  ";
  // What is read from a pipe is gone.
  if (fs::is_regular_file(Path, EC))
    std::ifstream(Path).read(Mark.data(), Mark.size());
  return Mark == "\xff\xfe" || Mark == "\xfe\xff" || !Mark[0] != !Mark[1];
}

/// The plugin reads the start of its input a second time, for the data layout
/// that the tool has replaced. So a pipe is copied to a file in memory.
static void makeInputRereadable(char **Begin, char **End) {
  bool ReadsInput = true;
  for (char **Word = Begin; Word != End; ++Word) {
    std::string Text = *Word;
    if (mygpu::isOutputOption(Word[-1]))
      continue;
    bool Asks = Text[0] == '-' &&
                (Text.find("-help") != std::string::npos ||
                 Text.find("-version") != std::string::npos ||
                 Text.find("=help") != std::string::npos || Text == "-h" ||
                 Text.find("-print-passes") != std::string::npos);
    ReadsInput &= Text[0] == '-' && !Asks;
  }
  std::error_code EC;
  if (!ReadsInput || !fs::is_fifo("/dev/stdin", EC))
    return;
  int Copy = memfd_create("input", 0);
  if (Copy < 0)
    return;
  std::ofstream("/dev/fd/" + std::to_string(Copy)) << std::cin.rdbuf();
  dup2(Copy, STDIN_FILENO);
  close(Copy);
}

int main(int Argc, char **Argv) {
  const std::string Self = fs::path(Argv[0]).filename();
  auto Fail = [&](const std::string &Message) {
    std::fprintf(stderr, "%s: error: %s\n", Self.c_str(), Message.c_str());
    return 1;
  };

  const std::map<std::string, Tool> Tools = getTools();
  auto Found = Tools.find(Self.substr(0, Self.rfind("-mygpu")));
  if (Found == Tools.end())
    return Fail("this name stands for no LLVM tool");
  const auto &[Name, Chosen] = *Found;

  for (int I = 1; I < Argc; ++I)
    if (!mygpu::isOutputOption(Argv[I - 1]) && isUTF16File(Argv[I]))
      return Fail(Argv[I] + std::string(" is UTF-16; save it as UTF-8"));

  std::error_code EC;
  const fs::path Prefix =
      fs::read_symlink("/proc/self/exe", EC).parent_path().parent_path();
  const fs::path Plugin = Prefix / "lib" / "libMyGPU.so";
  if (!fs::exists(Plugin, EC))
    return Fail("cannot find " + Plugin.string());

  const fs::path Program = fs::path(MYGPU_LLVM_TOOLS_DIR) / Name;
  std::vector<std::string> Words;
  if (Chosen.LoadsPlugins) {
    Words = {Program, "-load-pass-plugin=" + Plugin.string()};
    makeInputRereadable(Argv + 1, Argv + Argc);
  } else {
    Words = preload(Plugin, Program);
  }
  Words.insert(Words.end(), Chosen.Options.begin(), Chosen.Options.end());
  Words.insert(Words.end(), Argv + 1, Argv + Argc);
  return Fail(Chosen.SavesProgress ? mygpu::execute(Words)
                                   : mygpu::runKeepingOutput(std::move(Words)));
}
