//===-- MyGPUSnapshots.h - Notice that an assignment has gone -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each class is made before a pass of LLVM's, and afterwards makes unknown the
/// variables that the pass has left with an old value.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUSNAPSHOTS_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUSNAPSHOTS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::MyGPU {

/// A pass that removes a block drops its records:
///
///   x = 1; if (c) x = 2;   // x is not used again, and seems to stay 1.
class RecordSnapshot {
public:
  explicit RecordSnapshot(Function &F);

  /// What the pass's copies of records are.
  enum CopyKind {
    Right,
    /// They stand before a test that should decide whether they are reached.
    Speculated,
    /// They follow an instruction that has sunk, maybe past later assignments.
    Sunk,
  };

  void repair(CopyKind Copies);

private:
  /// An instruction, or else a record.
  struct Item {
    WeakVH Instruction = {};
    const DbgVariableRecord *Record = nullptr;
    std::optional<DebugVariable> Variable = {};
    const DILocation *Place = nullptr;
    /// Indices into Items.
    SmallVector<unsigned, 2> Next = {};
  };

  void endValue(unsigned Dropped);

  Function &F;
  std::vector<Item> Items;
};

/// A pass removes or moves a store that nothing reads in time.
class MemorySnapshot {
public:
  explicit MemorySnapshot(Function &F) : F(F), Before(findWriters(F)) {}

  void repair();

private:
  /// For the memory of each variable, the block of each write to it.
  using Writers = MapVector<Value *, SmallVector<const BasicBlock *, 4>>;
  static Writers findWriters(Function &F);

  Function &F;
  Writers Before;
};

} // namespace llvm::MyGPU

#endif
