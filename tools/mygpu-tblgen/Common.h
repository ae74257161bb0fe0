//===-- Common.h - Helpers that the emitters share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_TBLGEN_COMMON_H
#define MYGPU_TOOLS_MYGPU_TBLGEN_COMMON_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/CodeGenHelpers.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"
#include <vector>

namespace mygpu {

using RecordList = std::vector<const llvm::Record *>;

/// The records of \p Class, in the order in which they were written.
inline RecordList getInSourceOrder(const llvm::RecordKeeper &Records,
                                   llvm::StringRef Class) {
  RecordList Result = Records.getAllDerivedDefinitions(Class);
  llvm::sort(Result, llvm::LessRecordByID());
  return Result;
}

inline const llvm::Record &getRequiredDef(const llvm::RecordKeeper &Records,
                                          llvm::StringRef Name) {
  const llvm::Record *Def = Records.getDef(Name);
  if (!Def)
    llvm::PrintFatalError("the description lacks the record '" + Name + "'");
  return *Def;
}

/// Prints the records of \p Class as an enumeration of their Value fields.
inline void emitEnum(const llvm::RecordKeeper &Records, llvm::StringRef Class,
                     llvm::raw_ostream &OS) {
  OS << "enum " << Class << " : unsigned {\n";
  for (const llvm::Record *R : getInSourceOrder(Records, Class))
    OS << "  " << R->getName() << " = " << R->getValueAsInt("Value") << ",\n";
  OS << "};\n\n";
}

/// The instructions that have an encoding of their own, by opcode.
inline RecordList getInstructions(const llvm::RecordKeeper &Records) {
  RecordList Result = Records.getAllDerivedDefinitions("MyGPUInst");
  llvm::erase_if(Result, [](const llvm::Record *R) {
    return R->getValueAsBit("isCodeGenOnly");
  });
  llvm::sort(Result, [](const llvm::Record *A, const llvm::Record *B) {
    return A->getValueAsInt("Opcode") < B->getValueAsInt("Opcode");
  });
  return Result;
}

/// A record's Summary, fit for a cell of a Markdown table.
inline std::string getSummaryCell(const llvm::Record &R) {
  std::string Cell;
  for (char C : R.getValueAsString("Summary")) {
    if (llvm::is_contained({'|', '*', '~'}, C))
      Cell += '\\';
    Cell += C;
  }
  return Cell;
}

/// Prints the heading of a Markdown table.
inline void emitTableHead(llvm::raw_ostream &OS,
                          llvm::ArrayRef<llvm::StringRef> Columns) {
  for (llvm::StringRef Column : Columns)
    OS << "| " << Column << ' ';
  OS << "|\n";
  for (size_t I = 0; I != Columns.size(); ++I)
    OS << "|---";
  OS << "|\n";
}

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_TBLGEN_COMMON_H
