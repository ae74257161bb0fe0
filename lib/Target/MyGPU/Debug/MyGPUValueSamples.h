//===-- MyGPUValueSamples.h - Notice that a value has changed -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Some of LLVM's passes change what an instruction computes, in ways that none
/// of its users can tell. A variable that it is the value of can:
///
///   x = a | 0xf0; use(x & 0x1f);   // The constant becomes 0x10.
///
/// So each variable's arithmetic is run on random inputs before such a pass and
/// after it (Gulwani and Necula, "Discovering Affine Equalities Using Random
/// Interpretation", POPL 2003). A change that no sample shows goes unnoticed.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUVALUESAMPLES_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUVALUESAMPLES_H

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ValueHandle.h"
#include <array>
#include <deque>

namespace llvm::MyGPU {

class ValueSamples {
public:
  /// Notes how \p F computes its variables.
  explicit ValueSamples(Function &F);

  /// Makes unknown those that it now computes otherwise.
  void dropChanged();

private:
  static constexpr unsigned NumSamples = 32;

  struct Samples {
    std::array<uint64_t, NumSamples> Bits = {};
    /// A bit for each that is poison.
    uint32_t Poison = 0;
  };

  /// An instruction as it was, or an input of the arithmetic.
  struct Node {
    unsigned Width;
    /// 0 for an input.
    unsigned Opcode = 0;
    /// A predicate or an intrinsic.
    unsigned Kind = 0;
    bool HasNSW = false;
    SmallVector<Node *, 3> Operands = {};
    WeakTrackingVH Input = {};
    /// Of an input, the bits that are known to be 0 and 1.
    uint64_t Zeros = 0, Ones = 0;
    std::optional<Samples> Result = {};
  };

  struct Assignment {
    /// It may be gone.
    const DbgVariableRecord *Record;
    const DIExpression *Expression;
    SmallVector<Node *, 1> Operands;
  };

  Node *getNode(Value *V, unsigned Depth = 0);
  std::optional<Assignment> read(const DbgVariableRecord &Record);
  const Samples &evaluate(Node &N);
  std::optional<Samples> evaluate(const Assignment &Made);

  Function &F;
  std::deque<Node> Nodes;
  DenseMap<Value *, Node *> NodeOf;
  DenseMap<DebugVariable, SmallVector<Assignment, 1>> Before;
  uint64_t NumDrawn = 0;
};

} // namespace llvm::MyGPU

#endif
