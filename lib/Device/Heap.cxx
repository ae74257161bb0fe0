//===-- Heap.cxx - malloc and free ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Blocks come in sizes of four steps to a doubling. They are cut from the top
/// of the heap, and a freed one waits in a stack for the next request of its
/// size. Nothing locks, since thousands of threads may ask at once.
///
/// The layout belongs to the variable's name: code objects of any release share
/// one heap, so another layout needs another name.
///
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "HeapFormat.h"

using namespace mygpu::heap;

using uint = unsigned;
using ulong = unsigned long;

/// The launcher finds it by name, and fills it in.
volatile Region __mygpu_heap;

namespace {

/// A lane has stacks of its own, so that a warp does not race with itself.
constexpr uint NumLanes = 32, NumClasses = 128;

struct Heap;

/// It lies just before what malloc returns. Sizes and places count these.
struct alignas(16) Tag {
  Heap *Owner;
  uint Place;
  unsigned short Class;
  enum : unsigned short { Free, InUse = 0xa110 } State;
};

struct Heap {
  /// How much has been cut, after this header.
  alignas(Tag) ulong Cut;
  /// The place of a stack's first block, or 0. The high word counts changes, so
  /// that a block that has left and come back is noticed.
  ulong Stacks[NumClasses][NumLanes];

  Tag *at(ulong Place) { return (Tag *)this + Place; }
  uint *linkOf(uint Place) { return &at(Place)->Place; }

  uint cut(ulong Size, ulong End);
  bool uncut(uint Place, ulong Size);
  uint pop(ulong &Stack);
  void push(ulong &Stack, uint Place);
};

static_assert(sizeof(Heap) <= HeaderBytes);
constexpr ulong FirstPlace = HeaderBytes / sizeof(Tag);

} // namespace

static uint classOf(ulong Size) {
  uint Shift = 61 - __builtin_clzl((Size - 1) | 4);
  return 4 * Shift + ((Size - 1) >> Shift);
}

static ulong sizeOf(uint Class) {
  uint Shift = Class < 8 ? 0 : Class / 4 - 1;
  return ulong(Class - 4 * Shift + 1) << Shift;
}

static bool replace(ulong &Cell, ulong &Old, ulong New) {
  return __atomic_compare_exchange_n(&Cell, &Old, New, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

static ulong withFirst(ulong Stack, uint Place) {
  return ((Stack >> 32) + 1) << 32 | Place;
}

uint Heap::cut(ulong Size, ulong End) {
  // A request that loses the race for the end wastes what was left.
  if (FirstPlace + __atomic_load_n(&Cut, __ATOMIC_RELAXED) + Size > End)
    return 0;
  ulong Place = FirstPlace + __atomic_fetch_add(&Cut, Size, __ATOMIC_ACQUIRE);
  return Place + Size <= End ? Place : 0;
}

bool Heap::uncut(uint Place, ulong Size) {
  ulong IfLast = Place - FirstPlace + Size;
  return replace(Cut, IfLast, Place - FirstPlace);
}

uint Heap::pop(ulong &Stack) {
  ulong Old = __atomic_load_n(&Stack, __ATOMIC_ACQUIRE);
  while (uint(Old)) {
    uint Next = __atomic_load_n(linkOf(Old), __ATOMIC_RELAXED);
    if (replace(Stack, Old, withFirst(Old, Next)))
      break;
  }
  return Old;
}

void Heap::push(ulong &Stack, uint Place) {
  ulong Old = __atomic_load_n(&Stack, __ATOMIC_RELAXED);
  do
    __atomic_store_n(linkOf(Place), uint(Old), __ATOMIC_RELAXED);
  while (!replace(Stack, Old, withFirst(Old, Place)));
}

extern "C" __attribute__((noinline)) void *
__nv_aligned_device_malloc(ulong Bytes, ulong Alignment) {
  auto *Own = (Heap *)__mygpu_heap.Address;
  ulong HeapBytes = __mygpu_heap.Bytes;
  if (Bytes >= HeapBytes || Alignment >= HeapBytes)
    return nullptr;
  Alignment = Alignment < sizeof(Tag) ? sizeof(Tag) : Alignment;
  uint Class = classOf((Bytes + Alignment + sizeof(Tag) - 1) / sizeof(Tag));

  uint Place = Own->pop(Own->Stacks[Class][laneId()]);
  if (!Place)
    Place = Own->cut(sizeOf(Class), HeapBytes / sizeof(Tag));
  // The heap is used up, so take what any lane has freed, even if too large.
  for (uint Index = Class * NumLanes; !Place; ++Index) {
    Class = Index / NumLanes;
    if (Class == NumClasses || sizeOf(Class) > HeapBytes / sizeof(Tag))
      return nullptr;
    Place = Own->pop(Own->Stacks[Class][(Index + laneId()) % NumLanes]);
  }

  Tag *Start = __builtin_align_up(Own->at(Place + 1), Alignment);
  Start[-1] = {Own, Place, (unsigned short)Class, Tag::InUse};
  return Start;
}

extern "C" void *malloc(ulong Bytes) {
  return __nv_aligned_device_malloc(Bytes, sizeof(Tag));
}

/// It does not name __mygpu_heap, because each virtual destructor mentions it.
extern "C" __attribute__((noinline)) void free(void *Start) {
  if (!Start)
    return;
  Tag &Before = ((Tag *)Start)[-1];
  auto [Own, Place, Class, State] = Before;
  if (State != Tag::InUse)
    __builtin_trap();
  Before.State = Tag::Free;
  if (!Own->uncut(Place, sizeOf(Class)))
    Own->push(Own->Stacks[Class][laneId()], Place);
}
