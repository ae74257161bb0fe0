//===-- Outsiders.cpp - Writers that the runtime does not run -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Outsiders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>

using namespace llvm;
using namespace mygpu;

std::optional<unsigned> runtime::countThreads() {
  auto Status = MemoryBuffer::getFileAsStream("/proc/self/status");
  if (!Status)
    return std::nullopt;
  StringRef Field = (*Status)->getBuffer().split("\nThreads:").second.ltrim();
  unsigned Count = 0;
  if (Field.consumeInteger(10, Count))
    return std::nullopt;
  return Count;
}

static bool handlesSignals() {
  for (int Signal = 1; Signal != NSIG; ++Signal)
    if (struct sigaction Action; sigaction(Signal, nullptr, &Action) == 0 &&
                                 Action.sa_handler != SIG_DFL &&
                                 Action.sa_handler != SIG_IGN)
      return true;
  return false;
}

static bool mayBeShared(ArrayRef<const uint8_t *> HostBytes) {
  auto Maps = MemoryBuffer::getFileAsStream("/proc/self/maps");
  if (!Maps)
    return true;
  // A line begins "7f10a000-7f10b000 rw-p", where p stands for private.
  for (StringRef Line : make_range(line_iterator(**Maps), line_iterator())) {
    uintptr_t Begin = 0, End = 0;
    if (Line.consumeInteger(16, Begin) || !Line.consume_front("-") ||
        Line.consumeInteger(16, End))
      return true;
    auto IsInside = [&](const uint8_t *Byte) {
      return reinterpret_cast<uintptr_t>(Byte) - Begin < End - Begin;
    };
    if (!Line.ltrim().split(' ').first.ends_with("p") &&
        any_of(HostBytes, IsInside))
      return true;
  }
  return false;
}

bool runtime::isOpenToOutsiders(ArrayRef<const uint8_t *> HostBytes) {
  return !HostBytes.empty() && (handlesSignals() || mayBeShared(HostBytes));
}
