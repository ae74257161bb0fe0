//===-- LineTable.cpp - Debug locations -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LineTable.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu::ptx;

constexpr unsigned DwarfVersion = 5;

LineTable::LineTable(Module &M, const Unit &Syntax, const SourceMgr &Text,
                     bool EmitsText, Diagnostics &Diags)
    : Builder(M), Text(Text), Diags(Diags) {
  for (const auto &[Number, Path] : Syntax.Files)
    Files[Number] = Builder.createFile(Path, "");
  DIFile *Main = Files.empty() ? Builder.createFile(M.getSourceFileName(), "")
                               : Files.begin()->second;
  CompileUnit = Builder.createCompileUnit(
      dwarf::DW_LANG_C, Main, "PTX", /*isOptimized=*/true, "", 0, "",
      EmitsText || !Files.empty() ? DICompileUnit::LineTablesOnly
                                  : DICompileUnit::NoDebug);
  M.addModuleFlag(Module::Max, "Dwarf Version", DwarfVersion);
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
}

void LineTable::startFunction(Function &F, const Routine &Syntax) {
  DIFile *File = CompileUnit->getFile();
  unsigned Line = Files.empty() ? Text.FindLineNumber(Syntax.Loc) : 0;
  for (const auto &Statement : Syntax.Body->Statements)
    if (const auto *First = std::get_if<SourceLine>(&Statement)) {
      if (auto Found = Files.find(First->File); Found != Files.end())
        std::tie(File, Line) = std::pair(Found->second, First->Line);
      break;
    }
  Subprogram = Builder.createFunction(
      File, F.getName(), "", File, Line,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), Line,
      DINode::FlagZero,
      DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized);
  F.setSubprogram(Subprogram);
  Stated = DILocation::get(F.getContext(), Line, 0, Subprogram);
}

void LineTable::moveTo(const SourceLine &Place) {
  auto Found = Files.find(Place.File);
  if (Found == Files.end())
    return Diags.fail(Place.Loc,
                      "no .file has the number " + Twine(Place.File));
  DILocalScope *Scope = Subprogram;
  if (Found->second != Scope->getFile())
    Scope = Builder.createLexicalBlockFile(Scope, Found->second);
  Stated =
      DILocation::get(Scope->getContext(), Place.Line, Place.Column, Scope);
}

DebugLoc LineTable::locate(SMLoc Loc) {
  if (!Files.empty())
    return Stated;
  return DILocation::get(Subprogram->getContext(), Text.FindLineNumber(Loc), 0,
                         Subprogram);
}
