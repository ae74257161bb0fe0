//===-- Breakpoint.h - A reason to stop -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_BREAKPOINT_H
#define MYGPU_LIB_DEBUGGER_BREAKPOINT_H

#include "Expression.h"

namespace mygpu::debug {

/// Watchpoints count as breakpoints, as in gdb.
struct Breakpoint {
  enum KindType : uint8_t { Code, Change, Read, Access };

  KindType Kind = Code;
  /// Its line, or the expression that it watches.
  std::string Subject;
  bool IsEnabled = true;
  bool IsTemporary = false;
  uint64_t NumHits = 0;
  uint64_t NumToIgnore = 0;
  std::string ConditionText;
  std::optional<Expression> Condition;
  std::vector<std::string> Commands;

  /// For each offset at which it stops, how many of the frames there have
  /// begun.
  llvm::DenseMap<uint64_t, unsigned> Sites;

  Value Watched;
  /// Whose shared or private memory that is, and the height of its stack.
  ThreadId Owner;
  unsigned OwnerDepth = 0;
  std::vector<uint8_t> OldBytes;
};

/// By number.
using BreakpointTable = std::map<unsigned, Breakpoint>;

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_BREAKPOINT_H
