//===-- host.c - Run kernels that were compiled for the host --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   host LIBRARY INPUT ORDER BLOCKS A B C [KERNEL THREADS OUTPUT-BYTES]...
//
// Writes each kernel's output to the standard output. A thread is a coroutine
// that runs from one barrier to the next. An ORDER of 1 runs the last first.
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

enum { MaxThreads = 128, StackBytes = 1 << 18, InputBytes = 1 << 16 };

static struct {
  ucontext_t Context;
  bool Done;
  _Alignas(64) char Stack[StackBytes];
} Threads[MaxThreads];
static ucontext_t Scheduler;
static unsigned Block, BlockSize, Thread;

static void (*Kernel)(void *, void *, uint32_t, uint64_t, uint16_t);
static _Alignas(256) char Input[InputBytes];
static char *Output;
static uint64_t Scalars[3];

// These stand in for the built-ins.
unsigned hostThread(void) __asm__("host.thread.id.x");
unsigned hostBlock(void) __asm__("host.block.id.x");
unsigned hostBlockSize(void) __asm__("host.block.size.x");
void hostBarrier(void) __asm__("host.barrier");

unsigned hostThread(void) { return Thread; }
unsigned hostBlock(void) { return Block; }
unsigned hostBlockSize(void) { return BlockSize; }
void hostBarrier(void) { swapcontext(&Threads[Thread].Context, &Scheduler); }

// GCC 12's runtime library cannot round to bfloat.
__bf16 __truncdfbf2(double X) {
  if (isfinite(X) && X != 0) {
    int LastDigit = (ilogb(X) < -126 ? -126 : ilogb(X)) - 7;
    X = ldexp(rint(ldexp(X, -LastDigit)), LastDigit);
  }
  union {
    float Whole;
    __bf16 Halves[2];
  } Exact = {(float)X};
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
  require(Argc >= 8 && (Argc - 8) % 3 == 0, "wrong number of arguments");
  void *Library = dlopen(Argv[1], RTLD_NOW);
  require(Library, dlerror());
  FILE *File = fopen(Argv[2], "rb");
  require(File && fread(Input, 1, InputBytes, File), "cannot read the input");
  bool Backward = atoi(Argv[3]);
  unsigned Blocks = atoi(Argv[4]);
  for (unsigned I = 0; I != 3; ++I)
    Scalars[I] = strtoull(Argv[5 + I], NULL, 0);

  for (char **Launch = Argv + 8; *Launch; Launch += 3) {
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
