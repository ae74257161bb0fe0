//===-- Relocatable.h - Device code that links across files ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_OFFLOAD_RELOCATABLE_H
#define MYGPU_LIB_DRIVER_OFFLOAD_RELOCATABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace mygpu {

/// The host's linker takes from an archive only what host code needs. This has
/// \p Host define and need a symbol for each that \p Device does, so that any
/// linker takes the members that device code needs too.
void mirrorSymbols(const llvm::Module &Device, llvm::Module &Host);

/// The bitcode that the program or object at \p Path holds for warps of
/// \p WarpSize, file by file.
std::vector<std::string> findEmbeddedBitcode(llvm::StringRef Path,
                                             unsigned WarpSize);

/// The width of warp that \p Bitcode was compiled for, or 0 if it fits any.
unsigned readWarpSize(llvm::ArrayRef<std::string> Bitcode);

struct ArchiveMember {
  /// A host symbol that no other file has.
  std::string Symbol;
  std::vector<std::string> Bitcode;
};

/// Each member of an archive that defines what the device code \p Bitcode
/// lacks. \p LinkerWords name the archives, by path or with -L and -l. It finds
/// what mirrorSymbols cannot: those of an archive that came too early, and
/// those of release 0.1.0.
std::vector<ArchiveMember>
findNeededMembers(llvm::ArrayRef<std::string> Bitcode,
                  llvm::ArrayRef<std::string> LinkerWords, unsigned WarpSize);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_OFFLOAD_RELOCATABLE_H
