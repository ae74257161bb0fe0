//===-- Builtins.h - The built-ins that device code uses ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEVICE_BUILTINS_H
#define MYGPU_LIB_DEVICE_BUILTINS_H

#define MYGPU_PURE(Name) __asm("llvm.mygpu." Name) __attribute__((const))
#define MYGPU_CONVERGENT(Name)                                                 \
  __asm("llvm.mygpu." Name) __attribute__((convergent))

#define MYGPU_PER_AXIS(Type, Function, Name)                                   \
  Type Function##X(void) MYGPU_PURE(Name ".x");                                \
  Type Function##Y(void) MYGPU_PURE(Name ".y");                                \
  Type Function##Z(void) MYGPU_PURE(Name ".z")

MYGPU_PER_AXIS(unsigned, threadId, "thread.id");
MYGPU_PER_AXIS(unsigned, blockId, "block.id");
MYGPU_PER_AXIS(unsigned, blockSize, "block.size");
MYGPU_PER_AXIS(unsigned, gridSize, "grid.size");
MYGPU_PER_AXIS(unsigned long, globalOffset, "global.offset");
unsigned laneId(void) MYGPU_PURE("lane.id");
unsigned warpId(void) MYGPU_PURE("warp.id");
unsigned warpSize(void) MYGPU_PURE("warp.size");
unsigned workDim(void) MYGPU_PURE("work.dim");

void blockBarrier(void) MYGPU_CONVERGENT("barrier");
unsigned blockCount(bool) MYGPU_CONVERGENT("barrier.count");
void warpBarrier(unsigned long Mask) MYGPU_CONVERGENT("warp.sync.w64");
unsigned long activeMask(void) MYGPU_CONVERGENT("active.mask.w64");
unsigned long lockstepMask(void) MYGPU_CONVERGENT("lockstep.mask.w64");
bool voteAll(bool, unsigned long Mask) MYGPU_CONVERGENT("vote.all.w64");
bool voteAny(bool, unsigned long Mask) MYGPU_CONVERGENT("vote.any.w64");
unsigned long voteBallot(bool, unsigned long Mask)
    MYGPU_CONVERGENT("vote.ballot.w64");
unsigned shuffleIndex(unsigned, unsigned Control, unsigned long Mask)
    MYGPU_CONVERGENT("shuffle.idx.w64");

float roughReciprocal(float) MYGPU_PURE("rcp.f32");
double roughReciprocal(double) MYGPU_PURE("rcp.f64");
float roughReciprocalRoot(float) MYGPU_PURE("rsq.f32");
double roughReciprocalRoot(double) MYGPU_PURE("rsq.f64");
float roughExp2(float) MYGPU_PURE("exp2.f32");
float roughLog2(float) MYGPU_PURE("log2.f32");
float roughSine(float) MYGPU_PURE("sin.f32");
float roughCosine(float) MYGPU_PURE("cos.f32");

/// By Horner's rule, from the highest coefficient down.
template <typename T, typename... Lower>
static T polynomial(T X, T Sum, Lower... Coefficients) {
  ((Sum = __builtin_elementwise_fma(Sum, X, Coefficients)), ...);
  return Sum;
}

#endif // MYGPU_LIB_DEVICE_BUILTINS_H
