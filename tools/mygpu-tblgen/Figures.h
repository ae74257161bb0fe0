//===-- Figures.h - The figures of a Machine record -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_TBLGEN_FIGURES_H
#define MYGPU_TOOLS_MYGPU_TBLGEN_FIGURES_H

#include "Common.h"

namespace mygpu {

/// An integer field of class Machine, or a field of one class's timing.
struct Figure {
  /// Such as "L2Latency" or "ALU.Interval".
  std::string Name;
  const llvm::RecordVal *Field;
  /// Null for a field of Machine.
  const llvm::Record *Class;

  bool isFlag() const { return llvm::isa<llvm::BitRecTy>(Field->getType()); }
  int64_t getValue(const llvm::Record &Machine) const;
  std::pair<int64_t, int64_t> getRange(const llvm::RecordKeeper &Records) const;
};

/// An InstrClass as the names of figures have it.
inline llvm::StringRef getClassName(const llvm::Record &Class) {
  llvm::StringRef Name = Class.getName();
  Name.consume_back("Class");
  return Name;
}

/// All but a processor's id.
std::vector<Figure> getFigures(const llvm::RecordKeeper &Records);

/// Null if \p Machine cannot run \p Class.
const llvm::Record *findTiming(const llvm::Record &Machine,
                               const llvm::Record *Class);

/// Stops if two have one id, or if a figure is out of its range.
RecordList getMachines(const llvm::RecordKeeper &Records);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_TBLGEN_FIGURES_H
