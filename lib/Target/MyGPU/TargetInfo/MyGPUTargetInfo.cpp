//===-- MyGPUTargetInfo.cpp - MyGPU's entry in the target registry --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/TargetRegistry.h"
#include <mutex>

using namespace llvm;

Target &llvm::getTheMyGPUTarget() {
  static Target TheTarget;
  return TheTarget;
}

/// The triple "mygpu" parses as an unknown architecture.
static bool matchesArchitecture(Triple::ArchType Arch) {
  return Arch == Triple::spir64 || Arch == Triple::UnknownArch;
}

static bool isAcceptable(const Triple &TT) {
  // Any other architecture comes by way of -march=mygpu.
  if (!matchesArchitecture(TT.getArch()))
    return true;
  if (TT.getArch() == Triple::spir64)
    return TT.getVendorName() == "mygpu";
  // llvm-objdump says "unknown" of an ELF machine that it cannot name.
  return is_contained({"mygpu", "unknown", ""}, TT.getArchName());
}

void MyGPU::refuseForeignTriple(const Triple &TT) {
  if (!isAcceptable(TT))
    reportFatalUsageError("'" + Twine(TT.str()) +
                          "' is not a MyGPU triple; use " +
                          mygpu::TargetTriple);
}

extern "C" void LLVMInitializeMyGPUTargetInfo() {
  TargetRegistry::RegisterTarget(getTheMyGPUTarget(), "mygpu", "MyGPU", "MyGPU",
                                 matchesArchitecture);
}

void mygpu::registerMCLayer() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeMyGPUTargetInfo();
    LLVMInitializeMyGPUTargetMC();
    LLVMInitializeMyGPUAsmParser();
    LLVMInitializeMyGPUDisassembler();
  });
}
