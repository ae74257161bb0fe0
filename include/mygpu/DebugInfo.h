//===-- DebugInfo.h - From code to source lines ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_DEBUGINFO_H
#define MYGPU_DEBUGINFO_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <mutex>
#include <string>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace mygpu {

struct SourceLocation {
  /// As the compiler was given it, and with the compiler's folder before that.
  std::string File;
  std::string Path;
  /// Empty if unknown.
  std::string Function;
  /// From 1. Zero for code that belongs to no one line.
  unsigned Line = 0;
  unsigned Column = 0;
  /// True if the line is only that of a neighbouring instruction.
  bool IsApproximate = false;

  /// As in "file.cl:12".
  std::string str() const;
};

/// An instruction's place, and then each call that it was inlined through.
using SourceStack = llvm::SmallVector<SourceLocation, 1>;

/// The text of a source file, if it can be had.
struct SourceText {
  enum StateType : uint8_t {
    /// It is what was compiled.
    Current,
    /// The object has no checksum to compare it with.
    Unchecked,
    /// The rest have no text.
    Changed,
    Missing,
  };

  StateType State = Missing;
  std::string Text;
};

/// Its Function is empty at the scope of a file.
struct SharedVariable {
  std::string Name;
  SourceLocation Place;
  uint64_t Bytes = 0;
  /// Only if the compiler fixed it.
  std::optional<uint64_t> Address;
  /// The symbol of that function.
  std::string Owner;
};

/// An object's DWARF. It is parsed on first use, and what cannot be parsed
/// counts as absent. Several threads may use one.
class DebugInfo {
public:
  /// By name, without the leading dot.
  using SectionMap = llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>>;

  explicit DebugInfo(SectionMap Sections);
  ~DebugInfo();

  /// Where the instruction at \p Offset of the code section comes from; empty
  /// if unknown. Frames in the toolchain's own headers are left out, so that
  /// the first is the user's line. With \p Approximate, code of no one line
  /// gets the last line before it.
  SourceStack locate(uint64_t Offset, bool Approximate = false) const;
  /// The same with every frame, for a kernel that is wholly a library's.
  SourceStack locateInHeaders(uint64_t Offset) const;

  /// The text of the file that \p Place names: from the object if it is
  /// embedded, and otherwise from its Path, or its File in the current folder.
  SourceText readSource(const SourceLocation &Place) const;

  /// Those of all kernels whose sizes are known.
  llvm::SmallVector<SharedVariable, 0> sharedVariables() const;

  /// Null if the DWARF is damaged. No other thread may use this object while
  /// the caller reads it.
  llvm::DWARFContext *context() const;

private:
  struct Parsed;
  Parsed &parse() const;

  SectionMap Sections;
  mutable std::mutex Mutex;
  mutable std::unique_ptr<Parsed> Contents;
};

} // namespace mygpu

#endif // MYGPU_DEBUGINFO_H
