//===-- MyGPUScalarSSA.h - A function as words of SSA ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The form in which the scheduler, the spiller and the allocator see machine
/// IR. As in Mesa's NAK, a value is one word, and a tuple exists only as an
/// operand. So COPY, REG_SEQUENCE and INSERT_SUBREG are no instructions here:
/// they give a value another name. Copies to and from physical registers become
/// constraints on the call, return or inline assembly that needs them. Dead
/// code is left out.
///
/// Liveness is by path exploration (Brandner et al., "Computing Liveness Sets
/// for SSA-Form Programs", 2011).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUSCALARSSA_H
#define MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUSCALARSSA_H

#include "MyGPURegisterInfo.h"
#include "llvm/ADT/Sequence.h"
#include <array>
#include <vector>

namespace llvm::MyGPU {

/// In the order in which they are spilled: the first two into the third.
enum RegisterFile : uint8_t {
  PredicateFile,
  BarrierFile,
  GeneralFile,
  UniformFile
};
constexpr std::array RegisterFiles = {PredicateFile, BarrierFile, GeneralFile,
                                      UniformFile};
template <typename T> using PerFile = std::array<T, RegisterFiles.size()>;

constexpr int MaxTupleWords = 4;

/// The class of \p File whose registers have \p Words words.
const TargetRegisterClass &getClass(RegisterFile File, unsigned Words = 1);

/// An index into ScalarSSA::Values.
using ValueID = unsigned;
constexpr ValueID Undefined = ~0U;

class ScalarSSA {
public:
  struct Value {
    /// The first virtual register to hold it, if any does.
    Register Reg;
    uint16_t SubReg;
    RegisterFile File;
    /// An index into Instrs. A phi's is that of its block's label.
    unsigned Def;
    bool IsDead = true;
    /// Rising, each once, and without phis.
    SmallVector<unsigned, 2> Users = {};
  };

  /// Values that must lie in one aligned tuple while an instruction runs.
  struct Operand {
    RegisterFile File;
    /// Of the machine operand. A fixed register has an Operand for each word.
    unsigned Index;
    SmallVector<ValueID, 4> Words;
    /// The number of the one register that will do.
    std::optional<uint8_t> Fixed = {};
    /// For a use, the index into Defs of the result that overwrites it.
    std::optional<uint8_t> TiedTo = {};
    /// For a result, whether it may not share a register with any other source.
    bool IsEarlyClobber = false;
    bool IsTied = false;

    bool isUndefined() const {
      return all_of(Words, [](ValueID V) { return V == Undefined; });
    }
  };

  struct Instr {
    /// Null in the label that starts each block. The first label defines the
    /// function's arguments.
    MachineInstr *MI;
    unsigned Block;
    SmallVector<Operand, 2> Uses = {}, Defs = {};
    /// The values of Uses, each once, and those of them that die here.
    SmallVector<ValueID, 4> Reads = {}, Kills = {};
    /// The registers that a call preserves.
    const uint32_t *Preserved = nullptr;
    /// Whether any register will do for each operand.
    bool IsUnconstrained = true;
    PerFile<bool> Touches = {};
  };

  struct Phi {
    ValueID Result;
    /// In the order of Block::Preds.
    SmallVector<ValueID, 2> Inputs;
  };

  struct Block {
    MachineBasicBlock *MBB;
    /// Indices into Instrs, the label first.
    unsigned Begin = 0, End = 0;
    /// The predecessors are sorted.
    SmallVector<unsigned, 2> Preds = {}, Succs = {};
    std::vector<Phi> Phis = {};
    /// Both are sorted. A phi's inputs are live out, and its result is not live
    /// in.
    std::vector<ValueID> LiveIn = {}, LiveOut = {};

    auto instrs() const { return seq(Begin, End); }
    unsigned getPredIndex(unsigned Pred) const {
      return lower_bound(Preds, Pred) - Preds.begin();
    }
  };

  /// \p MF must be in SSA form, and have no unreachable block.
  explicit ScalarSSA(MachineFunction &MF);

  /// Whether \p V is live just after instruction \p Index.
  bool isLiveAfter(ValueID V, unsigned Index) const;

  /// The operand that \p MO is, if it is a virtual register that \p I reads.
  static const Operand *findUse(const Instr &I, const MachineOperand *MO);

  /// What a word of the virtual register \p Reg holds.
  ValueID getValue(Register Reg, unsigned Word) const {
    return Names[Reg.virtRegIndex()][Word];
  }

  MachineFunction &MF;
  std::vector<std::array<ValueID, MaxTupleWords>> Names;
  std::vector<Value> Values;
  /// These two are in reverse post-order.
  std::vector<Instr> Instrs;
  std::vector<Block> Blocks;
  DenseMap<const MachineInstr *, unsigned> InstrIndices;
};

} // namespace llvm::MyGPU

#endif
