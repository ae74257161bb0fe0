//===-- MyGPUVariableRecord.h - What the source variables are -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A debugger that stops at an instruction should show the variables as they
/// were where the IR had it, however it has moved since. So each instruction
/// carries a list of its own. The allocator says which registers get the words
/// that the lists name, and mygpu-locate-variables follows those through the
/// finished code.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUVARIABLERECORD_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUVARIABLERECORD_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/Register.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include <vector>

namespace llvm::MyGPU {

inline bool hasVariables(const Function &F) {
  return F.getSubprogram() && any_of(instructions(F), [](const Instruction &I) {
           return I.hasDbgRecords();
         });
}

/// Makes a #dbg_declare a #dbg_value that says the same.
inline void convertDeclaration(DbgVariableRecord &Record) {
  Record.Type = DbgVariableRecord::LocationType::Value;
  Record.setExpression(
      DIExpression::append(Record.getExpression(), dwarf::DW_OP_deref));
}

struct VariableRecord {
  /// One word of a virtual register. A DBG_PHI gives its index in Names to the
  /// physical register in which it is born.
  struct Name {
    Register Reg;
    unsigned Word;
  };

  struct Word {
    enum Kinds : uint8_t { Named, Constant, InBank, FrameAddress } Kind;
    /// An index into Names, the bits, an offset or a frame index.
    int64_t Number;
  };

  /// A variable, or a fragment of one.
  struct Piece {
    const DILocalVariable *Variable;
    std::optional<DIExpression::FragmentInfo> Fragment;
    const DILocation *Declared;
  };

  /// The value of a piece.
  struct Binding {
    unsigned Piece;
    SmallVector<Word, 1> Words;
    /// They take Words as their arguments. With none, the one word is it.
    SmallVector<uint64_t, 0> Operations = {};
    /// Whether the result is the piece's private address instead.
    bool IsInMemory = false;
  };

  /// Where an instruction of the IR stood.
  struct Point {
    /// An index into States.
    unsigned State;
    /// How many instructions before it may write a variable in memory.
    unsigned Writes;
    bool IsWrite;
    /// Whether the last of those is in its own block.
    bool FollowsWrite;
  };

  std::vector<Name> Names;
  std::vector<Piece> Pieces;
  std::vector<Binding> Bindings;
  /// The bindings that hold of the variables in scope.
  std::vector<SmallVector<unsigned, 0>> States;
  /// Each has a distinct location as its key, which passes hand on to whatever
  /// they put in its place.
  DenseMap<const DILocation *, Point> Points;
};

} // namespace llvm::MyGPU

#endif
