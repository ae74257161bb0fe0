//===-- object-fuzzer.cpp - Fuzz the reader of code objects ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/CodeObject.h"
#include "mygpu/DebugInfo.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;

/// A section of zeros may be gigabytes long, and is no better a test for it.
static constexpr uint64_t MaxLoadedBytes = 1 << 20;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Expected<CodeObject> Object = CodeObject::read(
      MemoryBufferRef(toStringRef(ArrayRef(Data, Size)), "input"));
  if (!Object) {
    consumeError(Object.takeError());
    return 0;
  }

  std::vector<uint64_t> Addresses(Object->sections().size());
  for (const Section &Part : Object->sections()) {
    if (Part.Size > MaxLoadedBytes)
      continue;
    std::vector<uint8_t> Image(Part.Size);
    consumeError(Part.load(Image, Addresses));
  }

  const DebugInfo &Lines = Object->debugInfo();
  uint64_t CodeSize = Object->sections()[CodeObject::CodeSection].Size;
  for (uint64_t Offset : {uint64_t(0), CodeSize / 2, CodeSize - 1})
    for (const SourceLocation &Place :
         Lines.locate(Offset, /*Approximate=*/true))
      Lines.readSource(Place);
  return 0;
}
