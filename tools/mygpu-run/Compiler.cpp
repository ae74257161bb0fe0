//===-- Compiler.cpp - Have mygpu-cc build one source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
#include "Support/Output.h"
#include "mygpu/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace mygpu;

namespace {

/// A temporary file that not even an interrupt leaves behind.
class ScratchFile {
public:
  Error create(StringRef Extension) {
    if (std::error_code EC =
            sys::fs::createTemporaryFile("mygpu-search", Extension, Path))
      return createStringError("cannot make a temporary file: " + EC.message());
    sys::RemoveFileOnSignal(Path);
    Remover.setFile(Path);
    return Error::success();
  }

  StringRef path() const { return Path; }

  Expected<std::string> read() const {
    auto Buffer = MemoryBuffer::getFile(Path);
    if (!Buffer)
      return createFileError(Path, Buffer.getError());
    return (*Buffer)->getBuffer().str();
  }

private:
  SmallString<128> Path;
  FileRemover Remover;
};

} // namespace

Expected<Build> Compiler::build(const MyGPU::TuningFile *Tuning,
                                ArrayRef<StringRef> More) const {
  ScratchFile Choices, Object, Log, Input;
  for (auto [File, Extension] :
       {std::pair(&Choices, "json"), std::pair(&Object, "mgo"),
        std::pair(&Log, "log")})
    if (Error E = File->create(Extension))
      return E;

  const std::string Program = (getPrefix() + "/bin/mygpu-cc").str();
  const std::string TuningOption = ("--tuning-file=" + Choices.path()).str();
  // Given a name, a compiler that outlived us would make the file again.
  SmallVector<StringRef> Words = {Program, "-o", "-"};
  append_range(Words, More);
  if (Tuning) {
    if (Error E = writeTogether(OutputFile{Choices.path(), {Tuning->str()}}))
      return E;
    Words.push_back(TuningOption);
  }
  append_range(Words, Options);
  if (Contents) {
    if (Error E = Input.create(Source))
      return E;
    if (Error E = writeTogether(OutputFile{Input.path(), {*Contents}}))
      return E;
  }
  Words.push_back(Contents ? Input.path() : Source);

  std::string Why;
  int Status = sys::ExecuteAndWait(
      Program, Words, std::nullopt, {StringRef(), Object.path(), Log.path()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Why);
  Build Result;
  if (Error E = Log.read().moveInto(Result.Log))
    return E;
  if (Status)
    return createStringError("mygpu-cc failed:\n" +
                             StringRef(Result.Log + Why).rtrim());
  if (Error E = Object.read().moveInto(Result.Object))
    return E;
  return Result;
}
