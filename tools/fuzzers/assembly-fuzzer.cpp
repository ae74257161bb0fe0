//===-- assembly-fuzzer.cpp - Fuzz the assembler --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Device/Assemble.h"
#include "mygpu/CodeObject.h"
#include "mygpu/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mygpu;

/// LLVM's own directives that read files, or ask for any amount of work.
static constexpr StringLiteral Unwanted[] = {
    ".inc",  ".rep", ".irp", ".macro", ".fill", ".space", ".skip",
    ".zero", ".org", ".ds",  ".dcb",   ".file", ".cv_",   "align"};

/// The uninstrumented libLLVM shares arenas with us, and does not mark them.
extern "C" const char *__asan_default_options() { // NOLINT
  return "allow_user_poisoning=0";
}

static std::unique_ptr<TargetMachine> createTargetMachine() {
  registerTarget();
  const Triple TT(TargetTriple);
  std::string Why;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(TT, Why)->createTargetMachine(
          TT, DefaultProcessor, "", {}, std::nullopt));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::unique_ptr<TargetMachine> TM = createTargetMachine();
  StringRef Text = toStringRef(ArrayRef(Data, Size));
  if (any_of(Unwanted,
             [&](StringRef Word) { return Text.contains_insensitive(Word); }))
    return -1;

  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  CompileResult Result;
  DiagnosticLog Log(Result);
  if (!errorToBool(assemble(*TM, Sources, OS, Log).takeError()))
    consumeError(
        CodeObject::read(MemoryBufferRef(Bytes, "output")).takeError());
  return 0;
}
