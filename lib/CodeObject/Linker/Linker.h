//===-- Linker.h - Link objects into a code object ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/reference/linking.md has the rules. SymbolTable decides what is kept,
/// Kernels what each kernel needs, and Writer joins the sections.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_LINKER_H
#define MYGPU_LIB_CODEOBJECT_LINKER_LINKER_H

#include "../ObjectFile.h"
#include <optional>

namespace mygpu {

/// They hold for every kernel.
struct LinkOptions {
  std::optional<unsigned> MaxRegisters;
  std::optional<unsigned> DynamicStackBytes;
};

/// Returns the code object's bytes. There must be at least one file. Each error
/// in the list is a FileError.
llvm::Expected<std::string> link(llvm::ArrayRef<const ObjectFile *> Files,
                                 const LinkOptions &Options = {});

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_LINKER_H
