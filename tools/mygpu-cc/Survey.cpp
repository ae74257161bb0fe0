//===-- Survey.cpp - What a source includes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Survey.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace mygpu;

/// In what clang's -H printed, the header through which the program reaches a
/// toolkit's own types.
static std::string findToolkitHeader(StringRef List) {
  SmallVector<StringRef> Open;
  for (StringRef Line : split(List, '\n')) {
    auto [Dots, Path] = Line.split(' ');
    if (Dots.empty() || Dots.find_first_not_of('.') != StringRef::npos)
      continue;
    Open.resize(Dots.size() - 1);
    Open.push_back(Path);
    if (Path.consume_back("crt/host_defines.h"))
      return find_if(Open,
                     [Path = Path](StringRef File) {
                       return File.starts_with(Path);
                     })
          ->str();
  }
  return "";
}

Survey mygpu::survey(const HostInput &Source, ArrayRef<std::string> Options,
                     const std::string &Headers, StringRef List) {
  if (Source.Kind == HostInput::HIP || Source.Kind == HostInput::C)
    return {Source.Kind};
  SmallVector<StringRef> Words = {MYGPU_CLANG, "-xc++", "-E",
                                  "-H",        "-w",    "-ferror-limit=0",
                                  "-isystem",  Headers};
  append_range(Words, Options);
  append_values(Words, Source.Word, "-o", "/dev/null");
  std::ignore = sys::fs::remove(List);
  sys::ExecuteAndWait(Words.front(), Words, std::nullopt, {"", "", List});
  auto File = MemoryBuffer::getFile(List);
  StringRef Text = File ? (*File)->getBuffer() : "";

  Survey Found = {Source.Kind, findToolkitHeader(Text)};
  if (Text.contains(Headers + "/hip/hip_runtime.h\n"))
    Found.Kind = HostInput::HIP;
  // As cuda_fp16.h does, which is not plain C++.
  else if (Text.contains(Headers + "/mygpu_device.h\n"))
    Found.Kind = HostInput::CUDA;
  return Found;
}
