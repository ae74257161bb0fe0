//===-- Debuggee.cpp - The launch that is being debugged ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debuggee.h"
#include "Simulator/Launch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

Stack Debuggee::stackOf(ThreadId Thread) {
  Stack Frames;
  SteppedLaunch::ThreadState State = Launch.stateOf(Thread);
  for (unsigned Depth = 0; State.isLive() && Depth <= State.Depth; ++Depth) {
    uint64_t Offset =
        Depth == State.Depth ? State.Offset : Launch.callAt(Thread, Depth);
    const CodePoint &Point = Source.at(Offset);
    for (unsigned Index = 0; Index != Point.Frames.size(); ++Index)
      Frames.push_back({Thread, Depth, Offset, &Point, Index});
  }
  return Frames;
}

Dim3 Debuggee::blockIndex(ThreadId Thread) const {
  return sim::unflatten(Thread.Warp.Block, Config.Grid);
}

Dim3 Debuggee::threadIndex(ThreadId Thread) const {
  return sim::unflatten(Thread.Warp.Index * Launch.warpSize() + Thread.Lane,
                        Config.Block);
}

unsigned Debuggee::threadsPerBlock() const {
  return Config.Block[0] * Config.Block[1] * Config.Block[2];
}

std::string debug::formatIndex(const Dim3 &Index) {
  return formatv("({0},{1},{2})", Index[0], Index[1], Index[2]);
}

std::string Debuggee::describe(ThreadId Thread) const {
  return "block " + formatIndex(blockIndex(Thread)) + ", thread " +
         formatIndex(threadIndex(Thread));
}
