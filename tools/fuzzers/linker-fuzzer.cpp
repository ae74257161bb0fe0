//===-- linker-fuzzer.cpp - Fuzz the linker, and its reader of archives ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeObject/Linker/Linker.h"
#include "CodeObject/Linker/Selection.h"
#include "mygpu/CodeObject.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;

/// The input is an archive, whose first member stands for the named objects.
static Expected<std::string> linkArchive(MemoryBufferRef Archive) {
  auto Members = readArchive(Archive);
  if (!Members)
    return Members.takeError();
  std::vector<std::unique_ptr<ObjectFile>> Files;
  std::vector<Candidate> Candidates;
  for (const std::unique_ptr<MemoryBuffer> &Member : *Members) {
    if (Error E = ObjectFile::read(*Member).moveInto(Files.emplace_back()))
      return E;
    Candidates.emplace_back(*Files.back()).IsSelected = Files.size() == 1;
  }
  selectMembers(Candidates);
  std::vector<const ObjectFile *> Selected;
  for (auto [File, Symbols] : zip_equal(Files, Candidates))
    if (Symbols.IsSelected)
      Selected.push_back(File.get());
  if (Selected.empty())
    return createStringError("the archive is empty");
  return link(Selected);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes = toStringRef(ArrayRef(Data, Size));
  // A thin archive would name files to read.
  if (Bytes.starts_with("!<thin>"))
    return -1;
  Expected<std::string> Linked = linkArchive({Bytes, "input"});
  if (!Linked) {
    consumeError(Linked.takeError());
    return 0;
  }
  // Whatever links must load.
  if (Error E = CodeObject::read({*Linked, "output"}).takeError())
    report_fatal_error(std::move(E));
  return 0;
}
