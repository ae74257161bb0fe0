//===-- MyGPUMCAsmInfo.cpp - The dialect of MyGPU assembly ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUMCAsmInfo.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

MyGPUMCAsmInfo::MyGPUMCAsmInfo(const Triple &, const MCTargetOptions &) {
  CodePointerSize = 8;
  StackGrowsUp = true;
  MaxInstLength = MyGPU::InstructionBytes;
  MinInstAlignment = MyGPU::InstructionBytes;
  CommentColumn = 64;
  UsesELFSectionDirectiveForBSS = true;
  SupportsDebugInformation = true;
  // Nothing reads a file symbol, and linked units have no one name.
  HasSingleParameterDotFile = false;
  // An @ starts a guard.
  UseAtForSpecifier = false;
}

/// LLVM leaves bare what its own lexer takes for a number or a sign, such as
/// 2d, .5 and $1.
bool MyGPUMCAsmInfo::isValidUnquotedName(StringRef Name) const {
  if (!MCAsmInfoELF::isValidUnquotedName(Name) || Name.contains('@'))
    return false;
  Name.consume_front(".");
  return Name.starts_with("_") || (!Name.empty() && isAlpha(Name.front()));
}

void MyGPUMCAsmInfo::printSpecifierExpr(raw_ostream &OS,
                                        const MCSpecifierExpr &Expr) const {
  OS << (Expr.getSpecifier() == MyGPU::S_Lo ? "lo(" : "hi(");
  printExpr(OS, *Expr.getSubExpr());
  OS << ')';
}
