//===-- Selection.h - Which members of archives are needed ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_SELECTION_H
#define MYGPU_LIB_CODEOBJECT_LINKER_SELECTION_H

#include "../ObjectFile.h"

namespace mygpu {

/// Each is named as in "libparts.a(leaf.o)". An error starts with a file's
/// name.
llvm::Expected<std::vector<std::unique_ptr<llvm::MemoryBuffer>>>
readArchive(llvm::MemoryBufferRef Buffer);

/// An input to the link, be it an object or bitcode, as far as its symbols go.
struct Candidate {
  Candidate() = default;
  explicit Candidate(const ObjectFile &File);

  std::vector<llvm::StringRef> Defines;
  /// A weak reference takes nothing from an archive, so it is not here.
  std::vector<llvm::StringRef> Needs;
  /// At first, true unless it is a member of an archive.
  bool IsSelected = true;
};

/// Selects the first member that defines a symbol, if some selected input needs
/// it and none defines it. As with lld, an archive may come before its users.
/// Returns the symbols that are needed still.
std::vector<llvm::StringRef>
selectMembers(llvm::MutableArrayRef<Candidate> Inputs);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_SELECTION_H
