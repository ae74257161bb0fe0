//===-- Debuggee.h - The launch that is being debugged --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_DEBUGGEE_H
#define MYGPU_LIB_DEBUGGER_DEBUGGEE_H

#include "SourceMap.h"
#include "Types.h"
#include "mygpu/SteppedLaunch.h"

namespace mygpu::debug {

/// One function on a thread's stack, inlined or not.
struct Frame {
  ThreadId Thread;
  /// The calls that were really made to reach it.
  unsigned Depth = 0;
  uint64_t Offset = 0;
  /// Null if the thread is not live, which leaves only global names in scope.
  const CodePoint *Point = nullptr;
  /// Into the point's frames.
  unsigned Index = 0;

  const SourceFrame &source() const { return Point->Frames[Index]; }
  const SourceLocation &place() const { return source().Place; }
  /// Whether both are the same function at the same height of a stack.
  bool isLike(const Frame &Other) const {
    return Depth == Other.Depth && Index == Other.Index &&
           (Index == 0 || source().Function == Other.source().Function);
  }
};

/// Outermost first.
using Stack = llvm::SmallVector<Frame, 4>;

struct Debuggee {
  /// Empty unless the thread is live.
  Stack stackOf(ThreadId Thread);

  Dim3 blockIndex(ThreadId Thread) const;
  Dim3 threadIndex(ThreadId Thread) const;
  unsigned threadsPerBlock() const;
  ThreadId threadAt(uint64_t Block, unsigned Number) const {
    return {{Block, Number / Launch.warpSize()}, Number % Launch.warpSize()};
  }
  /// As in "block (0,0,0), thread (3,0,0)".
  std::string describe(ThreadId Thread) const;
  uint64_t codeAddress() const {
    return Code.addressOf({"", CodeObject::CodeSection});
  }

  SteppedLaunch &Launch;
  const Module &Code;
  const LaunchConfig &Config;
  SourceMap &Source;
  TypeTable &Types;
};

/// The number of \p Index within \p Size, x varying fastest.
inline uint64_t flatten(const Dim3 &Index, const Dim3 &Size) {
  return (uint64_t(Index[2]) * Size[1] + Index[1]) * Size[0] + Index[0];
}

/// As in "(3,0,0)".
std::string formatIndex(const Dim3 &Index);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_DEBUGGEE_H
