//===-- MyGPUMCAsmInfo.cpp - The dialect of MyGPU assembly ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUMCAsmInfo.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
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
  // No linker reads a file symbol, and linked units have no one name.
  HasSingleParameterDotFile = false;
  // An @ starts a guard.
  UseAtForSpecifier = false;
}

void MyGPUMCAsmInfo::printSpecifierExpr(raw_ostream &OS,
                                        const MCSpecifierExpr &Expr) const {
  OS << (Expr.getSpecifier() == MyGPU::S_Lo ? "lo(" : "hi(");
  printExpr(OS, *Expr.getSubExpr());
  OS << ')';
}
