//===-- MyGPUMCAsmInfo.h - The dialect of MyGPU assembly ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCASMINFO_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCASMINFO_H

#include "llvm/MC/MCAsmInfoELF.h"

namespace llvm {

class MCTargetOptions;
class Triple;

class MyGPUMCAsmInfo final : public MCAsmInfoELF {
public:
  MyGPUMCAsmInfo(const Triple &TT, const MCTargetOptions &Options);

  bool isValidUnquotedName(StringRef Name) const override;

  void printSpecifierExpr(raw_ostream &OS,
                          const MCSpecifierExpr &Expr) const override;

  /// Our linker need not be told that the stack holds no code.
  MCSection *getStackSection(MCContext &, bool) const override {
    return nullptr;
  }
};

} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCASMINFO_H
