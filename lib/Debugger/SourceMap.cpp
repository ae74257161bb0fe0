//===-- SourceMap.cpp - From code to functions, lines and scopes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceMap.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUSourceFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace mygpu;
using namespace mygpu::debug;
using MyGPU::InstructionBytes;
using PathKind = DILineInfoSpecifier::FileLineInfoKind;

/// Damaged DWARF may nest without end.
constexpr unsigned MaxNesting = 64;

StringRef debug::nameOf(DWARFDie Entry) {
  const char *Name = Entry.getShortName();
  return Name ? Name : "";
}

DWARFDie debug::follow(DWARFDie Entry, dwarf::Attribute Link) {
  std::optional<DWARFFormValue> Target = Entry.findRecursively(Link);
  return Target ? Entry.getAttributeValueAsReferencedDie(*Target) : DWARFDie();
}

SourceMap::SourceMap(const CodeObject &Object)
    : Object(Object), Context(Object.debugInfo().context()) {
  const uint64_t Size = Object.sections()[CodeObject::CodeSection].Size;
  if (Context && Context->getNumCompileUnits()) {
    for (const std::unique_ptr<DWARFUnit> &Unit : Context->compile_units()) {
      const auto *Table = Context->getLineTableForUnit(Unit.get());
      if (!Table)
        continue;
      for (const DWARFDebugLine::Row &Row : Table->Rows) {
        uint64_t Offset = Row.Address.Address;
        if (Row.EndSequence || Offset >= Size || Offset % InstructionBytes)
          continue;
        if (Row.IsStmt && Row.Line)
          Statements.insert(Offset);
        if (Row.PrologueEnd)
          PrologueEnds.insert(Offset);
        if (Row.EpilogueBegin)
          EpilogueBeginnings.insert(Offset);
      }
    }
    return;
  }
  // Assembly with .loc has lines, but no unit.
  std::string Last;
  for (uint64_t Offset = 0; Offset < Size; Offset += InstructionBytes)
    if (SourceStack Stack = Object.debugInfo().locate(Offset);
        !Stack.empty() && std::exchange(Last, Stack[0].str()) != Stack[0].str())
      Statements.insert(Offset);
}

const Symbol *SourceMap::functionAt(uint64_t Offset) const {
  const Symbol *Found = nullptr;
  for (const Symbol &Sym : Object.symbols()) {
    if (Sym.SectionIndex != CodeObject::CodeSection || Sym.Offset > Offset)
      break;
    // A label counts only where no function covers it.
    if (Sym.IsFunction || !Found || Offset - Found->Offset >= Found->Size)
      Found = &Sym;
  }
  return Found;
}

/// Without parameters, as DWARF has it.
static std::string getSourceName(const Symbol &Sym) {
  return demangle(Sym.Name) == Sym.Name
             ? Sym.Name
             : StringRef(demangle(Sym.Name)).split('(').first.str();
}

std::string SourceMap::describeOffset(uint64_t Offset) const {
  const Symbol *Sym = functionAt(Offset);
  return Sym ? getSourceName(*Sym) + "+" + utostr(Offset - Sym->Offset) : "?";
}

std::string SourceMap::describeLine(uint64_t Offset) {
  for (const SourceFrame &Frame : reverse(at(Offset).Frames))
    if (Frame.Place.Line)
      return Frame.Place.str();
  return describeOffset(Offset);
}

std::pair<uint64_t, uint64_t>
SourceMap::extentOfFunction(uint64_t Offset) const {
  const Symbol *Sym = functionAt(Offset);
  const uint64_t Begin = Sym ? alignDown(Sym->Offset, InstructionBytes) : 0;
  if (Sym && Offset - Sym->Offset < Sym->Size)
    return {Begin, Sym->Offset + Sym->Size};
  return {Begin, Object.sections()[CodeObject::CodeSection].Size};
}

void SourceMap::addFrames(CodePoint &Point, uint64_t Offset) const {
  DWARFCompileUnit *Unit =
      Context ? Context->getCompileUnitForCodeAddress(Offset) : nullptr;
  const auto *Table = Unit ? Context->getLineTableForUnit(Unit) : nullptr;
  SmallVector<DWARFDie> Chain;
  if (Table)
    Unit->getInlinedChainForAddress(Offset, Chain);
  if (Chain.empty()) {
    for (const SourceLocation &Place : Object.debugInfo().locate(Offset))
      Point.Frames.push_back({{}, Place});
    return;
  }

  Point.Subprogram = Chain.back();
  uint32_t File = 0, Line = 0, Column = 0, Discriminator = 0;
  if (uint32_t Row = Table->lookupAddress({Offset});
      Row != Table->UnknownRowIndex)
    std::tie(File, Line, Column) = std::tuple(
        Table->Rows[Row].File, Table->Rows[Row].Line, Table->Rows[Row].Column);
  for (DWARFDie Function : Chain) {
    SourceLocation Place = {"", "", nameOf(Function).str(), Line, Column};
    StringRef Folder = Unit->getCompilationDir();
    Table->getFileNameByIndex(File, Folder, PathKind::RelativeFilePath,
                              Place.File);
    Table->getFileNameByIndex(File, Folder, PathKind::AbsoluteFilePath,
                              Place.Path);
    if (!MyGPU::isToolchainHeader(Place.Path))
      Point.Frames.push_back({Function, Place});
    else if (Point.Frames.empty())
      Point.IsInToolchain = true;
    Function.getCallerFrame(File, Line, Column, Discriminator);
  }

  // Clang inlines an OpenCL kernel's body into a stub of the same name.
  auto IsBody = [&](DWARFDie Child) {
    return Child.getTag() == DW_TAG_inlined_subroutine &&
           nameOf(Child) == nameOf(Point.Subprogram);
  };
  bool IsKernel = any_of(Object.kernels(), [&](const Kernel &K) {
    return K.Name == nameOf(Point.Subprogram);
  });
  if (!IsKernel || none_of(Point.Subprogram.children(), IsBody))
    return;
  if (Point.Frames.size() > 1)
    Point.Frames.pop_back();
  else
    Point.IsPrologue = true;
}

CodePoint SourceMap::describe(uint64_t Offset) const {
  CodePoint Point;
  addFrames(Point, Offset);
  std::reverse(Point.Frames.begin(), Point.Frames.end());
  if (Point.Frames.empty())
    Point.Frames.emplace_back();
  if (std::string &Name = Point.Frames[0].Place.Function; Name.empty()) {
    const Symbol *Sym = functionAt(Offset);
    Name = Sym ? getSourceName(*Sym) : "??";
  }
  if (uint64_t Low, High, Section;
      Point.Subprogram &&
      Point.Subprogram.getLowAndHighPC(Low, High, Section)) {
    if (auto End = PrologueEnds.lower_bound(Low); End != PrologueEnds.end())
      Point.IsPrologue |= Offset < *End && *End < High;
    // Other blocks may follow a return.
    if (auto After = EpilogueBeginnings.lower_bound(Offset);
        After != EpilogueBeginnings.lower_bound(Low) && Low <= Offset)
      Point.IsEpilogue = Statements.upper_bound(*std::prev(After)) ==
                         Statements.upper_bound(Offset);
  }
  Point.IsStatement = Statements.count(Offset) && !Point.IsPrologue &&
                      Point.Frames.back().Place.Line;
  return Point;
}

const CodePoint &SourceMap::at(uint64_t Offset) {
  auto [Entry, IsNew] = Points.try_emplace(Offset);
  if (IsNew)
    Entry->second = describe(Offset);
  return Entry->second;
}

//===----------------------------------------------------------------------===//
// Places to stop
//===----------------------------------------------------------------------===//

/// Takes the first statement that matches in each function, and the copies of
/// it that unrolling or the like has made.
std::vector<CodeSite> SourceMap::findStarts(Matcher Matches) {
  std::vector<CodeSite> Sites;
  std::map<std::pair<const void *, std::string>, SourceLocation> Firsts;
  const CodePoint *Previous = nullptr;
  for (uint64_t Offset : Statements) {
    const CodePoint &Point = at(Offset);
    if (!Point.IsStatement)
      continue;
    for (auto [Index, Frame] : enumerate(Point.Frames)) {
      if (!Matches(Frame))
        continue;
      const SourceLocation &Place = Frame.Place;
      auto [First, IsNew] = Firsts.try_emplace(
          {Frame.Function.getDebugInfoEntry(), Place.Function}, Place);
      // The statements of an inlined call all have the place of that call.
      auto IsOwn = [&, Depth = Index + 1](const CodePoint &Statement) {
        return Statement.Frames.size() == Depth && !Statement.IsInToolchain;
      };
      bool GoesOn = Previous && Previous->Frames.size() > Index &&
                    Previous->Frames[Index].Function == Frame.Function &&
                    Matches(Previous->Frames[Index]) &&
                    !(IsOwn(Point) && IsOwn(*Previous));
      if (IsNew || (!GoesOn && Place.Line == First->second.Line &&
                    Place.Column == First->second.Column))
        Sites.push_back({Offset, unsigned(Index + 1)});
      break;
    }
    Previous = &Point;
  }
  return Sites;
}

static bool isIn(const SourceLocation &Place, StringRef File) {
  StringRef Path = Place.Path;
  return Place.File == File ||
         (Path.consume_back(File) && (Path.empty() || Path.ends_with("/")));
}

Expected<SourceLocation> SourceMap::findFile(StringRef File) {
  if (Statements.empty())
    return createStringError("the code has no lines; compile it with -g");
  for (uint64_t Offset : Statements)
    for (const SourceFrame &Frame : at(Offset).Frames)
      if (Frame.Place.Line && isIn(Frame.Place, File))
        return Frame.Place;
  return createStringError("no code comes from a file named '" + File + "'");
}

Expected<std::vector<CodeSite>> SourceMap::findLine(StringRef File,
                                                    unsigned Line) {
  Expected<SourceLocation> Known = findFile(File);
  if (!Known)
    return Known.takeError();
  unsigned Nearest = UINT_MAX;
  for (uint64_t Offset : Statements)
    if (const CodePoint &Point = at(Offset); Point.IsStatement)
      for (const SourceFrame &Frame : Point.Frames)
        if (Frame.Place.Line >= Line && isIn(Frame.Place, File))
          Nearest = std::min(Nearest, Frame.Place.Line);
  if (Nearest == UINT_MAX)
    return createStringError(Known->File + " has no code at or after line " +
                             Twine(Line));
  return findStarts([&](const SourceFrame &Frame) {
    return Frame.Place.Line == Nearest && isIn(Frame.Place, File);
  });
}

/// Whether \p Full is \p Name, perhaps with scopes or template arguments.
static bool isNamed(StringRef Full, StringRef Name) {
  auto EndsWithName = [&](StringRef Text) {
    return Text.consume_back(Name) &&
           (Text.empty() || Text.ends_with("::") || Text.ends_with(" "));
  };
  return EndsWithName(Full) || EndsWithName(Full.split('<').first);
}

Expected<std::vector<CodeSite>> SourceMap::findFunction(StringRef Name) {
  std::vector<CodeSite> Sites = findStarts([&](const SourceFrame &Frame) {
    const char *Linked = Frame.Function.getLinkageName();
    return Frame.Place.Line &&
           (isNamed(Frame.Place.Function, Name) ||
            (Linked &&
             (Linked == Name || isNamed(getSourceName({Linked}), Name))));
  });
  // Only an inlined function can have copies.
  Sites.erase(unique(Sites,
                     [&](CodeSite A, CodeSite B) {
                       return A.NumFrames == 1 && B.NumFrames == 1 &&
                              functionAt(A.Offset) == functionAt(B.Offset);
                     }),
              Sites.end());
  if (!Sites.empty())
    return Sites;
  for (const Symbol &Sym : Object.symbols())
    if (Sym.SectionIndex == CodeObject::CodeSection &&
        (Sym.Name == Name || isNamed(getSourceName(Sym), Name)))
      Sites.push_back({Sym.Offset, 1});
  if (Sites.empty())
    return createStringError("the code has no function named '" + Name + "'");
  return Sites;
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

static bool isVariable(DWARFDie Entry) {
  return is_contained({DW_TAG_variable, DW_TAG_formal_parameter},
                      Entry.getTag()) &&
         !nameOf(Entry).empty();
}

/// The variables of all the blocks within \p Function.
static std::vector<DWARFDie> findInnerVariables(DWARFDie Function) {
  std::vector<DWARFDie> Found;
  SmallVector<DWARFDie> Scopes = {Function};
  while (!Scopes.empty()) {
    DWARFDie Scope = Scopes.pop_back_val();
    for (DWARFDie Child : Scope.children()) {
      if (Child.getTag() == DW_TAG_lexical_block)
        Scopes.push_back(Child);
      else if (Scope != Function && isVariable(Child))
        Found.push_back(Child);
    }
  }
  return Found;
}

/// An inlined copy lacks a block if it has kept none of its variables. Nothing
/// says where that ends, so they count from their line on, and hide any outer
/// ones that might be taken for them.
static void addLostVariables(const SourceFrame &In,
                             std::vector<DWARFDie> &All) {
  DWARFDie Origin =
      In.Function ? follow(In.Function, DW_AT_abstract_origin) : DWARFDie();
  if (!Origin)
    return;
  std::set<DWARFDie> Kept(All.begin(), All.end());
  for (DWARFDie Copy : findInnerVariables(In.Function))
    if (DWARFDie Original = follow(Copy, DW_AT_abstract_origin))
      Kept.insert(Original);
  for (DWARFDie Each : findInnerVariables(Origin))
    if (!Kept.count(Each) && Each.getDeclLine() <= In.Place.Line)
      All.insert(All.begin(), Each);
}

std::vector<DWARFDie> SourceMap::variablesAt(const SourceFrame &In,
                                             uint64_t Offset) {
  std::vector<DWARFDie> All;
  for (DWARFDie Scope = In.Function; Scope;) {
    SmallVector<DWARFDie> Own;
    DWARFDie Inner;
    for (DWARFDie Child : Scope.children()) {
      if (isVariable(Child))
        Own.push_back(Child);
      else if (Child.getTag() == DW_TAG_lexical_block &&
               Child.addressRangeContainsAddress(Offset))
        Inner = Child;
    }
    // A copy leaves out static variables, and those that it has optimized out.
    if (DWARFDie Origin =
            Scope.getAttributeValueAsReferencedDie(DW_AT_abstract_origin))
      for (DWARFDie Child : Origin.children())
        if (isVariable(Child) && none_of(Own, [&](DWARFDie Copy) {
              return nameOf(Copy) == nameOf(Child);
            }))
          Own.push_back(Child);
    All.insert(All.begin(), Own.begin(), Own.end());
    Scope = Inner;
  }
  addLostVariables(In, All);
  return All;
}

DWARFDie SourceMap::findLocal(const SourceFrame &In, uint64_t Offset,
                              StringRef Name) {
  auto [Entry, IsNew] =
      Locals.try_emplace({In.Function.getDebugInfoEntry(), Offset});
  if (IsNew)
    for (DWARFDie Variable : variablesAt(In, Offset))
      Entry->second.try_emplace(nameOf(Variable), Variable);
  return Entry->second.lookup(Name);
}

void SourceMap::indexNames(DWARFDie Scope, const std::string &Prefix,
                           unsigned Depth) {
  for (DWARFDie Child : Scope.children()) {
    std::string Name = nameOf(Child).str();
    Tag Kind = Child.getTag();
    bool IsValue = Kind == DW_TAG_variable || Kind == DW_TAG_enumerator;
    if ((IsValue || isType(Kind)) && !Name.empty() &&
        (!Child.find(DW_AT_declaration) || Child.find(DW_AT_const_value))) {
      Index &Names = IsValue ? Globals : Types;
      // A full name wins over another scope's short one.
      Names[Prefix + Name] = Child;
      Names.try_emplace(Name, Child);
    }
    if (Depth != MaxNesting && Kind != DW_TAG_subprogram)
      indexNames(Child,
                 Name.empty() ? Prefix : Prefix + Name + "::", Depth + 1);
  }
}

DWARFDie SourceMap::lookup(const Index &Names, StringRef Name) {
  if (Context && !std::exchange(IsIndexed, true))
    for (const std::unique_ptr<DWARFUnit> &Unit : Context->compile_units())
      if (DWARFDie Root = Unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false))
        indexNames(Root, "", 0);
  return Names.lookup(Name);
}
