//===-- SourceMap.h - From code to functions, lines and scopes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_SOURCEMAP_H
#define MYGPU_LIB_DEBUGGER_SOURCEMAP_H

#include "mygpu/CodeObject.h"
#include "mygpu/DebugInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include <map>
#include <set>

namespace mygpu::debug {

/// A function, inlined or not, and the line that it has reached.
struct SourceFrame {
  /// Invalid if the code has no DWARF.
  llvm::DWARFDie Function;
  SourceLocation Place;

  /// False if there are at most lines.
  bool describesVariables() const {
    return Function && Function.findRecursively(llvm::dwarf::DW_AT_decl_line);
  }
};

/// What is known of one instruction.
struct CodePoint {
  /// Outermost first, without those of the toolchain's headers. There is always
  /// one, though it may have only a name.
  llvm::SmallVector<SourceFrame, 1> Frames;
  /// The function that was compiled, which has the frame base.
  llvm::DWARFDie Subprogram;
  bool IsStatement = false;
  /// In these, the frame base does not hold.
  bool IsPrologue = false, IsEpilogue = false;
  /// Whether Frames lacks inner ones.
  bool IsInToolchain = false;
};

/// Where a breakpoint stops, and how many of the frames there have begun.
struct CodeSite {
  uint64_t Offset;
  unsigned NumFrames;
};

class SourceMap {
public:
  explicit SourceMap(const CodeObject &Object);

  const CodePoint &at(uint64_t Offset);

  /// The start of \p Line, or of the next line with code, in each copy of its
  /// function. \p File is the end of a path.
  llvm::Expected<std::vector<CodeSite>> findLine(llvm::StringRef File,
                                                 unsigned Line);
  /// The start of the body of each function that has the name.
  llvm::Expected<std::vector<CodeSite>> findFunction(llvm::StringRef Name);
  /// A place in the file whose path ends with \p File.
  llvm::Expected<SourceLocation> findFile(llvm::StringRef File);

  /// The variables and parameters of \p In that are in scope, with those
  /// of inner blocks first.
  static std::vector<llvm::DWARFDie> variablesAt(const SourceFrame &In,
                                                 uint64_t Offset);
  /// The first of those that has the name.
  llvm::DWARFDie findLocal(const SourceFrame &In, uint64_t Offset,
                           llvm::StringRef Name);
  /// A variable, an enumerator or a type outside any function.
  llvm::DWARFDie findGlobal(llvm::StringRef Name) {
    return lookup(Globals, Name);
  }
  llvm::DWARFDie findType(llvm::StringRef Name) { return lookup(Types, Name); }

  /// As in "saxpy+32".
  std::string describeOffset(uint64_t Offset) const;
  /// As in "saxpy.cl:3", or the same as that if there is no line.
  std::string describeLine(uint64_t Offset);
  /// The offsets at which the function around \p Offset begins and ends.
  std::pair<uint64_t, uint64_t> extentOfFunction(uint64_t Offset) const;

private:
  using Index = llvm::StringMap<llvm::DWARFDie>;
  using Matcher = llvm::function_ref<bool(const SourceFrame &)>;

  CodePoint describe(uint64_t Offset) const;
  void addFrames(CodePoint &Point, uint64_t Offset) const;
  const Symbol *functionAt(uint64_t Offset) const;
  std::vector<CodeSite> findStarts(Matcher Matches);
  void indexNames(llvm::DWARFDie Scope, const std::string &Prefix,
                  unsigned Depth);
  llvm::DWARFDie lookup(const Index &Names, llvm::StringRef Name);

  const CodeObject &Object;
  llvm::DWARFContext *Context;
  std::set<uint64_t> Statements, PrologueEnds, EpilogueBeginnings;
  std::map<uint64_t, CodePoint> Points;
  /// A breakpoint's test looks up its names for every lane at every hit.
  std::map<std::pair<const void *, uint64_t>, Index> Locals;
  bool IsIndexed = false;
  Index Globals, Types;
};

/// Empty if it has none.
llvm::StringRef nameOf(llvm::DWARFDie Entry);
/// What an attribute of \p Entry, or of its declaration, refers to.
llvm::DWARFDie follow(llvm::DWARFDie Entry, llvm::dwarf::Attribute Link);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_SOURCEMAP_H
