//===-- mygpu-compare.cpp - Compare two profiles by source line -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"
#include "Support/Output.h"
#include "mygpu/Report.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu;

static cl::OptionCategory Category("mygpu-compare options");

static cl::list<std::string> Paths(cl::Positional, cl::cat(Category),
                                   cl::desc("BEFORE AFTER"));

static cl::opt<std::string> PagePath(
    "page", cl::cat(Category), cl::value_desc("FILE"),
    cl::desc("Also write the page of AFTER, with the comparison in it"));

static Error run() {
  if (Paths.size() != 2)
    return createStringError("expected two profiles, each a JSON report or a "
                             "page; try --help");
  if (PagePath.getNumOccurrences() && PagePath.empty())
    return createStringError("--page needs a file's name, or -");
  Expected<SavedProfile> Before = SavedProfile::read(Paths[0]);
  if (!Before)
    return Before.takeError();
  Expected<SavedProfile> After = SavedProfile::read(Paths[1]);
  if (!After)
    return After.takeError();

  Comparison Changes(*Before, *After);
  std::vector<OutputFile> Files;
  std::string Page, Text;
  if (raw_string_ostream OS(Page); !PagePath.empty()) {
    json::Object Report = std::move(After->Report);
    Report["comparison"] = Changes.toJSON();
    writeHTMLReport(OS, std::move(Report));
    Files.push_back({PagePath, {Page}});
  }
  if (raw_string_ostream OS(Text); PagePath != "-") {
    Changes.print(OS);
    Files.push_back({"-", {Text}});
  }
  return writeTogether(Files);
}

int main(int Argc, char **Argv) {
  prepareSignals();
  InitLLVM X(Argc, Argv);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "mygpu-compare " MYGPU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Compares two profiles, each a JSON report or a page\n");
  if (Error E = run()) {
    WithColor::error(errs(), "mygpu-compare") << toString(std::move(E)) << '\n';
    return 1;
  }
  return 0;
}
