//===-- LineTable.h - Debug locations -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_LINETABLE_H
#define MYGPU_LIB_PTX_LINETABLE_H

#include "Syntax.h"
#include "llvm/IR/DIBuilder.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mygpu::ptx {

/// Gives the places that `.loc` states, or, in a unit without files, the lines
/// of the text itself.
class LineTable {
public:
  /// Without \p EmitsText, the text's own lines serve only diagnostics.
  LineTable(llvm::Module &M, const Unit &Syntax, const llvm::SourceMgr &Text,
            bool EmitsText, Diagnostics &Diags);

  void startFunction(llvm::Function &F, const Routine &Syntax);
  void moveTo(const SourceLine &Place);
  /// Of the instruction at \p Loc, which is in the current function.
  llvm::DebugLoc locate(llvm::SMLoc Loc);
  void finish() { Builder.finalize(); }

private:
  llvm::DIBuilder Builder;
  const llvm::SourceMgr &Text;
  Diagnostics &Diags;
  llvm::DICompileUnit *CompileUnit;
  std::map<unsigned, llvm::DIFile *> Files;
  llvm::DISubprogram *Subprogram = nullptr;
  llvm::DebugLoc Stated;
};

} // namespace mygpu::ptx

#endif
