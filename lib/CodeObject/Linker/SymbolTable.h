//===-- SymbolTable.h - Which definitions and sections are kept -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_SYMBOLTABLE_H
#define MYGPU_LIB_CODEOBJECT_LINKER_SYMBOLTABLE_H

#include "../ObjectFile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mygpu {

/// Resolves symbols as the System V gABI says, and then finds the sections that
/// a launcher can reach. In those, only a weak reference may be undefined.
class SymbolTable {
public:
  static llvm::Expected<SymbolTable>
  create(llvm::ArrayRef<const ObjectFile *> Files);

  llvm::ArrayRef<const ObjectFile *> files() const { return Files; }
  const llvm::MyGPU::Processor &getProcessor() const {
    return *Files.front()->CPU;
  }

  /// The definition that \p Symbol stands for, or itself if there is none.
  const InputSymbol &resolve(const InputSymbol &Symbol) const;
  /// Whether \p Symbol is a definition that the output has.
  bool isKept(const InputSymbol &Symbol) const {
    return isLive(Symbol.Section) && &resolve(Symbol) == &Symbol;
  }
  bool isLive(const InputSection *Section) const {
    return Live.contains(Section);
  }
  /// Several common symbols of one name get the greatest of their alignments.
  llvm::Align getAlignment(const InputSection &Section) const {
    return std::max(Section.Alignment, CommonAlignments.lookup(&Section));
  }

private:
  explicit SymbolTable(llvm::ArrayRef<const ObjectFile *> Files)
      : Files(Files) {}

  bool isDiscarded(const InputSection *Section) const;
  llvm::Error define(const InputSymbol &Symbol);
  llvm::Error markLive();

  llvm::ArrayRef<const ObjectFile *> Files;
  /// The first file that has each COMDAT group.
  llvm::DenseMap<llvm::StringRef, const ObjectFile *> Groups;
  llvm::DenseMap<llvm::StringRef, const InputSymbol *> Definitions;
  llvm::DenseMap<const InputSection *, llvm::Align> CommonAlignments;
  llvm::DenseSet<const InputSection *> Live;
};

/// False for the labels that a compiler or an assembler makes up.
bool isNamedByAuthor(const InputSymbol &Symbol);

/// Its name in the source, in quotes.
std::string quote(const InputSymbol &Symbol);

/// Likewise names what lies at \p Offset. It is slow, and meant for errors.
std::string describePlace(const InputSection &Section, uint64_t Offset);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_SYMBOLTABLE_H
