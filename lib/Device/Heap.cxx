//===-- Heap.cxx - malloc and free ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A bitmap says which granules of 16 bytes are in use. A block is any run of
/// them, so free memory is never split or merged: it just serves any size. The
/// policy is first fit in order of address (Wilson et al., "Dynamic Storage
/// Allocation: A Survey and Critical Review", 1995), from a rover that each
/// request advances. That hands thousands of threads a place each.
///
/// Nothing locks. A thread that must wait for another returns from its attempt,
/// holding nothing, and tries again. So lanes in lockstep cannot deadlock.
///
/// Objects of release 0.1.0 have stacks of fixed sizes. Either kind of object
/// may free the other's blocks, which fixes the tag and the start of the
/// header.
///
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "HeapFormat.h"

using namespace mygpu::heap;

using uint = unsigned;
using ulong = unsigned long;

/// The launcher finds it by name, and fills it in.
volatile Variable __mygpu_heap;

namespace {

constexpr uint NumOldLanes = 32, NumOldClasses = 128, WordBits = 64,
               PartWords = 16;
/// The class of our blocks. It is too large for the old allocator to serve.
constexpr uint OwnClass = NumOldClasses - 1;

struct Heap;

/// It lies just before what malloc returns, and is as large as a granule.
struct alignas(16) Tag {
  Heap *Owner;
  /// The block's first granule, counted from the header.
  uint Place;
  unsigned short Class;
  enum : unsigned short { Free, InUse = 0xa110 } State;
};

/// A bit of each for a granule: whether it is in use, and whether it is the
/// last of a block that is wholly claimed.
struct alignas(16) MapWord {
  ulong Used, Ends;
};

struct Heap {
  /// How much the old allocator has cut, after this header. The bit Closed,
  /// once set, keeps the rest of the region from it.
  alignas(Tag) ulong Cut;
  /// What it has freed: the place of a stack's first block, or 0, and in the
  /// high word a count of changes.
  ulong Stacks[NumOldClasses][NumOldLanes];

  /// The parts of the map that threads have set out to zero, and have zeroed.
  uint NumPartsTaken, NumPartsZeroed;
  /// Where the next request starts to look, and where the first one did.
  ulong Rover, Origin;
  /// Granules in blocks; and those together with the requests under way.
  ulong Used, Promised;
  /// How often granules have been cleared; and the record of a search that
  /// failed.
  ulong Epoch, Failed;

  Tag *at(ulong Place) { return (Tag *)this + Place; }
};

static_assert(sizeof(Heap) <= HeaderBytes);
constexpr ulong Closed = 1UL << 62;
/// So that no sum of two places overflows.
constexpr ulong MostGranules = 1 << 30;

/// After the old allocator's part come the map, and then the granules.
struct Arena {
  Heap &Header;
  MapWord *Map;

  explicit Arena(Heap &Header);

  bool setUp(uint NumParts, uint First) const;
  uint find(uint Start, uint Size, uint End) const;
  bool claim(uint Start, uint Size) const;
  void clear(uint Start, uint End) const;
  void release(uint Start) const;
  bool reclaim() const;
  uint place(uint Size, uint First, uint End, bool MayWait) const;
};

/// What an attempt gives in place of a granule.
enum : uint { NoRoom = ~0U, TryAgain = ~1U };

} // namespace

template <typename T> static T load(const T &Cell) {
  return __atomic_load_n(&Cell, __ATOMIC_RELAXED);
}

template <typename T> static T add(T &Cell, ulong Amount) {
  return __atomic_fetch_add(&Cell, Amount, __ATOMIC_RELAXED);
}

static bool replace(ulong &Cell, ulong &Old, ulong New) {
  return __atomic_compare_exchange_n(&Cell, &Old, New, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

static uint max(uint A, uint B) { return A > B ? A : B; }
static uint nextWord(uint Granule) { return (Granule | (WordBits - 1)) + 1; }
static ulong bitOf(uint Granule) { return 1UL << Granule % WordBits; }

/// The bits from \p Start up to \p End that lie in the word of \p Start.
static ulong maskOf(uint Start, uint End) {
  ulong From = -bitOf(Start);
  return End < nextWord(Start) ? From & (bitOf(End) - 1) : From;
}

Arena::Arena(Heap &Header) : Header(Header) {
  // A plain load, for the reason that find() gives.
  ulong Cut = Header.Cut;
  if (!(Cut & Closed))
    Cut = __atomic_fetch_or(&Header.Cut, Closed, __ATOMIC_RELAXED);
  Map = (MapWord *)Header.at(HeaderBytes / sizeof(Tag) + (Cut & ~Closed));
}

/// The launcher zeroes only the header, so the threads that come first share
/// the work on the map. Returns false until they are done.
bool Arena::setUp(uint NumParts, uint First) const {
  while (load(Header.NumPartsTaken) < NumParts) {
    uint Part = add(Header.NumPartsTaken, 1);
    if (Part >= NumParts)
      break;
    if (Part == 0)
      Header.Rover = Header.Origin = First;
#pragma unroll
    for (uint I = 0; I != PartWords; ++I)
      Map[Part * PartWords + I] = {};
    __atomic_fetch_add(&Header.NumPartsZeroed, 1, __ATOMIC_RELEASE);
  }
  return __atomic_load_n(&Header.NumPartsZeroed, __ATOMIC_ACQUIRE) == NumParts;
}

/// The first \p Size free granules in a row, from \p Start up to \p End. Each
/// candidate is read from its end, so that one word can rule out all of it.
///
/// The answer is only a guess for claim(), so plain loads will do. Atomic ones
/// would make the compiler think that lanes wait here, and leave them split.
uint Arena::find(uint Start, uint Size, uint End) const {
  // What is left to read of the candidate.
  uint Low = Start, High = Start + Size;
  while (Start + Size <= End && High > Low) {
    uint From = max(Low, nextWord(High - 1) - WordBits), Next = nextWord(From);
    ulong Word = Map[From / WordBits].Used;
    ulong InTheWay = Word & maskOf(From, High);
    if (!InTheWay) {
      High = From;
      continue;
    }
    // Go on after the whole run that the last of them is in.
    if (ulong Free = ~Word & -bitOf(Next - 1 - __builtin_clzl(InTheWay)))
      Next += __builtin_ctzl(Free) - WordBits;
    Low = max(Next, Start + Size);
    Start = Next;
    High = Start + Size;
  }
  return Start + Size <= End ? Start : NoRoom;
}

void Arena::clear(uint Start, uint End) const {
  for (uint At = Start; At < End; At = nextWord(At))
    __atomic_fetch_and(&Map[At / WordBits].Used, ~maskOf(At, End),
                       __ATOMIC_RELEASE);
  __atomic_fetch_add(&Header.Epoch, 1, __ATOMIC_RELEASE);
}

/// Of two threads that want the same granules, the first to reach them wins.
bool Arena::claim(uint Start, uint Size) const {
  uint End = Start + Size;
  for (uint At = Start; At < End; At = nextWord(At)) {
    ulong &Word = Map[At / WordBits].Used;
    ulong Mask = maskOf(At, End);
    if (ulong Taken = __atomic_fetch_or(&Word, Mask, __ATOMIC_ACQUIRE) & Mask) {
      __atomic_fetch_and(&Word, ~Mask | Taken, __ATOMIC_RELAXED);
      clear(Start, At);
      return false;
    }
  }
  __atomic_fetch_or(&Map[(End - 1) / WordBits].Ends, bitOf(End - 1),
                    __ATOMIC_RELAXED);
  add(Header.Used, Size);
  return true;
}

void Arena::release(uint Start) const {
  // No other thread changes the bits that matter here.
  uint At = Start;
  ulong Ends;
  while (!(Ends = Map[At / WordBits].Ends & -bitOf(At)))
    At = nextWord(At);
  uint Last = nextWord(At) - WordBits + __builtin_ctzl(Ends);
  __atomic_fetch_and(&Map[At / WordBits].Ends, ~bitOf(Last), __ATOMIC_RELAXED);

  ulong Size = Last + 1 - Start;
  add(Header.Used, -Size);
  clear(Start, Last + 1);
  // Races leave gaps behind the rover, which an empty heap should not keep.
  bool IsEmpty = add(Header.Promised, -Size) == Size;
  __atomic_fetch_min(&Header.Rover, IsEmpty ? Header.Origin : Start,
                     __ATOMIC_RELAXED);
}

/// Releases the blocks that old objects have freed. False if there are none.
bool Arena::reclaim() const {
  bool FoundAny = false;
  for (ulong &Stack : Header.Stacks[OwnClass]) {
    if (!Stack)
      continue;
    uint Place = __atomic_exchange_n(&Stack, 0, __ATOMIC_ACQUIRE);
    for (uint Next; Place; Place = Next, FoundAny = true) {
      Next = Header.at(Place)->Place;
      release(Place);
    }
  }
  return FoundAny;
}

uint Arena::place(uint Size, uint First, uint End, bool MayWait) const {
  // Until something is freed, a search that failed need not be made again. The
  // greatest record is the latest epoch's smallest size.
  ulong Epoch = __atomic_load_n(&Header.Epoch, __ATOMIC_ACQUIRE);
  ulong Record = (Epoch + 1) * MostGranules - Size;
  if (load(Header.Failed) - Record < Size)
    return NoRoom;

  ulong Ticket = add(Header.Rover, Size);
  uint Found = find(Ticket < End ? Ticket : End, Size, End);
  if (Found == NoRoom) {
    Found = find(First, Size, Ticket + Size < End ? Ticket + Size : End);
    ulong Back = Found == NoRoom ? Ticket : Found + Size;
    __atomic_fetch_min(&Header.Rover, Back, __ATOMIC_RELAXED);
    if (Found == NoRoom) {
      __atomic_fetch_max(&Header.Failed, Record, __ATOMIC_RELAXED);
      return NoRoom;
    }
  } else if (Found != Ticket) {
    // Small blocks go in the gap that a large one passes over. Behind it, each
    // would cut off as much again of the heap.
    uint Gap = Size > WordBits ? find(Ticket, 1, Found) : NoRoom;
    if (Gap != NoRoom)
      __atomic_fetch_min(&Header.Rover, Gap, __ATOMIC_RELAXED);
    else
      __atomic_fetch_max(&Header.Rover, Found + Size, __ATOMIC_RELAXED);
  }

  // To cut in ahead of a large claim that is under way would fragment the heap.
  if (MayWait && Size > WordBits && Found != Ticket && Found != First &&
      !(load(Map[(Found - 1) / WordBits].Ends) & bitOf(Found - 1)))
    return TryAgain;
  return claim(Found, Size) ? Found : TryAgain;
}

/// Inlined, its end could sink out of the caller's loop, and be held up there.
__attribute__((noinline)) static uint attempt(Heap &Header, uint Size, uint End,
                                              bool MayWait) {
  Arena Own(Header);
  uint NumParts = End / (WordBits * PartWords) + 1;
  ulong First = (Tag *)(Own.Map + NumParts * PartWords) - Header.at(0);
  if (First + Size > End)
    return NoRoom;
  if (!Own.setUp(NumParts, First))
    return TryAgain;

  // Only as many requests go ahead as can succeed. The others would be in their
  // way, and wait to learn whether they did.
  uint Found = NoRoom;
  ulong Spare = End - First - Size;
  if (load(Header.Used) <= Spare) {
    if (MayWait && load(Header.Promised) > Spare)
      return TryAgain;
    Found = add(Header.Promised, Size) > Spare && MayWait
                ? TryAgain
                : Own.place(Size, First, End, MayWait);
    if (Found == NoRoom || Found == TryAgain)
      add(Header.Promised, -ulong(Size));
  }
  return Found == NoRoom && Own.reclaim() ? TryAgain : Found;
}

extern "C" __attribute__((noinline)) void *
__nv_aligned_device_malloc(ulong Bytes, ulong Alignment) {
  // Chosen. A thread that a fault has stopped never finishes its request.
  constexpr uint Patience = 1 << 16;
  constexpr ulong MostBytes = MostGranules * sizeof(Tag);

  auto *Own = (Heap *)__mygpu_heap.Where.Address;
  ulong HeapBytes = __mygpu_heap.Where.Bytes;
  HeapBytes = HeapBytes < MostBytes ? HeapBytes : MostBytes;
  if (Bytes >= HeapBytes || Alignment >= HeapBytes)
    return nullptr;
  Alignment = Alignment < sizeof(Tag) ? sizeof(Tag) : Alignment;
  uint Size = (Bytes + Alignment + sizeof(Tag) - 1) / sizeof(Tag);

  // The vote also brings together the lanes that an attempt has split.
  ulong Together = activeMask();
  uint Place = TryAgain, NumAttempts = 0;
  do
    if (Place == TryAgain)
      Place = attempt(*Own, Size, HeapBytes / sizeof(Tag),
                      ++NumAttempts < Patience);
  while (voteAny(Place == TryAgain, Together));
  if (Place == NoRoom)
    return nullptr;

  Tag *Start = __builtin_align_up(Own->at(Place + 1), Alignment);
  Start[-1] = {Own, Place, OwnClass, Tag::InUse};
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
  if (Class == OwnClass)
    return Arena(*Own).release(Place);

  ulong &Stack = Own->Stacks[Class][laneId() % NumOldLanes];
  ulong Old = load(Stack);
  do
    __atomic_store_n(&Own->at(Place)->Place, uint(Old), __ATOMIC_RELAXED);
  while (!replace(Stack, Old, ((Old >> 32) + 1) << 32 | Place));
}
