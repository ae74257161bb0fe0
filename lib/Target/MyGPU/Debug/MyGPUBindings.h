//===-- MyGPUBindings.h - Read a DBG_VALUE word by word -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUBINDINGS_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUBINDINGS_H

#include "Analysis/MyGPUScalarSSA.h"
#include "MyGPUVariableRecord.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <map>

namespace llvm::MyGPU {

/// Adds pieces, names and bindings to a record, each only once.
class BindingReader {
public:
  BindingReader(MachineFunction &MF, VariableRecord &Record)
      : SSA(MF), Record(Record) {}

  /// Bindings for as much of what \p MI assigns to as can be described.
  SmallVector<unsigned, 2> read(const MachineInstr &MI);

private:
  using Binding = VariableRecord::Binding;
  using Word = VariableRecord::Word;
  using Words = SmallVector<std::optional<Word>, 4>;

  unsigned getPiece(const VariableRecord::Piece &Wanted);
  unsigned getPiece(const MachineInstr &MI);
  unsigned getBinding(Binding Wanted);
  std::optional<Word> readWord(Register Reg, unsigned Index);
  Words readOperand(const MachineOperand &MO);
  bool addOperand(Binding &Into, const MachineOperand &MO);
  SmallVector<unsigned, 2> readPlain(unsigned Piece, uint64_t Bits,
                                     const Words &All);
  std::optional<Binding> readComputed(const MachineInstr &MI,
                                      const DIExpression &Expression);

  const ScalarSSA SSA;
  VariableRecord &Record;
  DenseMap<ValueID, unsigned> Names;
  DenseMap<DebugVariable, unsigned> Pieces;
  std::map<SmallVector<uint64_t>, unsigned> Bindings;
};

} // namespace llvm::MyGPU

#endif
