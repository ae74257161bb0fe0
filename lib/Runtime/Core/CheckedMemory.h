//===-- CheckedMemory.h - The host's side of a checked run ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_CHECKEDMEMORY_H
#define MYGPU_LIB_RUNTIME_CORE_CHECKEDMEMORY_H

#include "mygpu/Allocations.h"

namespace mygpu::runtime {

/// Where the application is, on the calling thread. The stack is noted now, and
/// its line is looked up only if a finding needs it.
Allocations::Place noteCaller();

/// Host memory that is full of Allocations::Poison, is far from any other, and
/// whose addresses are never used again. Null if the host has no room.
void *allocateGuarded(uint64_t Size);
void freeGuarded(void *Bytes, uint64_t Size);

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_CHECKEDMEMORY_H
