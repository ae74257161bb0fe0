//===-- npy-fuzzer.cpp - Fuzz the reader of .npy files --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NumPyArray.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  consumeError(mygpu::NumPyArray::parse(
                   MemoryBuffer::getMemBuffer(toStringRef(ArrayRef(Data, Size)),
                                              "input", false))
                   .takeError());
  return 0;
}
