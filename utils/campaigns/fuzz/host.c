//===-- host.c - Run kernels that were compiled for the host --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   host LIBRARY INPUT ORDER LANES BLOCKS A B C [KERNEL THREADS
//   OUTPUT-BYTES]...
//
// Writes each kernel's output to the standard output. A thread is a coroutine
// that runs until it waits for others. An ORDER of 1 runs the last first.
//
//===----------------------------------------------------------------------===//

#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { MaxThreads = 128 };
enum { StackBytes = 1 << 18, InputBytes = 1 << 16 };

static struct Thread {
  ucontext_t Context;
  bool Done, Waiting, AtBarrier, Present[MaxThreads];
  uint64_t Mask;
  uint32_t Value, Seen[MaxThreads];
  _Alignas(64) char Stack[StackBytes];
} Threads[MaxThreads];
static ucontext_t Scheduler;
static unsigned WarpSize, Block, BlockSize, Thread;

static void (*Kernel)(void *, void *, uint32_t, uint64_t, uint16_t);
static _Alignas(256) char Input[InputBytes];
static char *Output;
static uint64_t Scalars[3];

/// Waits until every thread from First to Last has come too, or has returned,
/// or has no bit in Mask. Then Seen and Present tell what each brought.
static void meet(unsigned First, unsigned Last, uint64_t Mask, bool IsBarrier,
                 uint32_t Value) {
  struct Thread *Self = &Threads[Thread];
  Self->Waiting = true;
  Self->AtBarrier = IsBarrier;
  Self->Mask = Mask;
  Self->Value = Value;
  while (Self->Waiting) {
    bool Present[MaxThreads] = {false}, Complete = true;
    for (unsigned I = First; Complete && I <= Last && I < BlockSize; ++I) {
      Present[I] = !Threads[I].Done && (Mask >> I % WarpSize & 1);
      Complete =
          !Present[I] || (Threads[I].Waiting && Threads[I].Mask == Mask &&
                          Threads[I].AtBarrier == IsBarrier);
    }
    if (!Complete) {
      swapcontext(&Self->Context, &Scheduler);
      continue;
    }
    for (unsigned I = 0; I != BlockSize; ++I) {
      if (!Present[I])
        continue;
      Threads[I].Waiting = false;
      memcpy(Threads[I].Present, Present, sizeof(Present));
      for (unsigned J = 0; J != BlockSize; ++J)
        Threads[I].Seen[J] = Threads[J].Value;
    }
  }
}

/// The lanes of Mask that bring Wanted.
static uint64_t findLanes(uint32_t Value, uint64_t Mask, uint32_t Wanted) {
  unsigned First = Thread - Thread % WarpSize;
  meet(First, First + WarpSize - 1, Mask, false, Value);
  const struct Thread *Self = &Threads[Thread];
  uint64_t Lanes = 0;
  for (unsigned I = 0; I != WarpSize; ++I)
    if (Self->Present[First + I] && Self->Seen[First + I] == Wanted)
      Lanes |= 1ULL << I;
  return Lanes;
}

// These stand in for the built-ins. Only the low bit of an i1 is defined.
#define BUILTIN(NAME, DECLARATOR)                                              \
  uint64_t DECLARATOR __asm__("host." NAME);                                   \
  uint64_t DECLARATOR

BUILTIN("thread.id.x", threadId(void)) { return Thread; }
BUILTIN("block.id.x", blockId(void)) { return Block; }
BUILTIN("block.size.x", blockSize(void)) { return BlockSize; }

BUILTIN("barrier.count", barrierCount(uint32_t Vote)) {
  meet(0, BlockSize - 1, UINT64_MAX, true, Vote & 1);
  uint32_t Count = 0;
  for (unsigned I = 0; I != BlockSize; ++I)
    Count += Threads[Thread].Present[I] && Threads[Thread].Seen[I];
  return Count;
}

BUILTIN("barrier", barrier(void)) { return barrierCount(0); }

#define WARP_BUILTINS(FORM, MASK)                                              \
  BUILTIN("vote.ballot" FORM, ballot##MASK(uint32_t Vote, MASK Mask)) {        \
    return findLanes(Vote & 1, Mask, 1);                                       \
  }                                                                            \
  BUILTIN("vote.any" FORM, any##MASK(uint32_t Vote, MASK Mask)) {              \
    return findLanes(Vote & 1, Mask, 1) != 0;                                  \
  }                                                                            \
  BUILTIN("vote.all" FORM, all##MASK(uint32_t Vote, MASK Mask)) {              \
    return findLanes(Vote & 1, Mask, 0) == 0;                                  \
  }                                                                            \
  BUILTIN("match.i32" FORM, match##MASK(uint32_t Value, MASK Mask)) {          \
    return findLanes(Value, Mask, Value);                                      \
  }                                                                            \
  BUILTIN("shuffle.idx" FORM,                                                  \
          shuffle##MASK(uint32_t Value, uint32_t Lane, MASK Mask)) {           \
    findLanes(Value, Mask, 0);                                                 \
    return Threads[Thread].Seen[Thread - Thread % WarpSize + Lane % WarpSize]; \
  }

WARP_BUILTINS("", uint32_t)
WARP_BUILTINS(".w64", uint64_t)

// GCC 12's runtime library cannot round to bfloat.
__bf16 __truncdfbf2(double X) {
  if (isfinite(X) && X != 0) {
    int LastDigit = (ilogb(X) < -126 ? -126 : ilogb(X)) - 7;
    X = ldexp(rint(ldexp(X, -LastDigit)), LastDigit);
  }
  union {
    float Whole;
    __bf16 Halves[2];
  } Exact = {isnan(X) ? NAN : (float)X};
  return Exact.Halves[1];
}

__bf16 __truncsfbf2(float X) { return __truncdfbf2(X); }

static void runThread(void) {
  Kernel(Input, Output, Scalars[0], Scalars[1], Scalars[2]);
  Threads[Thread].Done = true;
}

static void runBlock(bool Backward) {
  for (unsigned I = 0; I != BlockSize; ++I) {
    ucontext_t *Context = &Threads[I].Context;
    getcontext(Context);
    Context->uc_stack.ss_sp = Threads[I].Stack;
    Context->uc_stack.ss_size = StackBytes;
    Context->uc_link = &Scheduler;
    makecontext(Context, runThread, 0);
    Threads[I].Done = false;
  }
  for (unsigned Running = BlockSize; Running != 0;)
    for (unsigned I = 0; I != BlockSize; ++I) {
      Thread = Backward ? BlockSize - 1 - I : I;
      if (Threads[Thread].Done)
        continue;
      swapcontext(&Scheduler, &Threads[Thread].Context);
      Running -= Threads[Thread].Done;
    }
}

static void require(bool Holds, const char *Otherwise) {
  if (Holds)
    return;
  fprintf(stderr, "host: error: %s\n", Otherwise);
  exit(1);
}

int main(int Argc, char **Argv) {
  require(Argc >= 9 && (Argc - 9) % 3 == 0, "wrong number of arguments");
  void *Library = dlopen(Argv[1], RTLD_NOW);
  require(Library, dlerror());
  FILE *File = fopen(Argv[2], "rb");
  require(File && fread(Input, 1, InputBytes, File), "cannot read the input");
  bool Backward = atoi(Argv[3]);
  WarpSize = atoi(Argv[4]);
  unsigned Blocks = atoi(Argv[5]);
  for (unsigned I = 0; I != 3; ++I)
    Scalars[I] = strtoull(Argv[6 + I], NULL, 0);

  for (char **Launch = Argv + 9; *Launch; Launch += 3) {
    Kernel = dlsym(Library, Launch[0]);
    require(Kernel, dlerror());
    BlockSize = atoi(Launch[1]);
    require(BlockSize <= MaxThreads, "too many threads");
    size_t Size = atoi(Launch[2]);
    Output = memset(aligned_alloc(128, Size), 0, Size);
    for (unsigned I = 0; I != Blocks; ++I) {
      Block = Backward ? Blocks - 1 - I : I;
      runBlock(Backward);
    }
    fwrite(Output, 1, Size, stdout);
    free(Output);
  }
  return 0;
}
