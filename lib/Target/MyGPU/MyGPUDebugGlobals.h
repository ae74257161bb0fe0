//===-- MyGPUDebugGlobals.h - Global variables in DWARF -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM describes global variables before any pass of llc has run. By the end,
/// some are gone, and a shared one is only an offset. So the description names
/// a label for each, which gets its value last.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUDEBUGGLOBALS_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUDEBUGGLOBALS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace llvm {

class AsmPrinter;
class DIFile;
class MCSymbol;
class Module;

namespace MyGPU {

bool isToolchainHeader(const DIFile *File);

class DebugGlobals {
public:
  /// Calls \p Describe while \p M's variables and types have the form that the
  /// ABI gives them in DWARF.
  void begin(Module &M, AsmPrinter &Printer, function_ref<void()> Describe);

  /// Defines the labels.
  void end(const Module &M, AsmPrinter &Printer) const;

private:
  std::vector<std::pair<std::string, MCSymbol *>> Labels;
};

} // namespace MyGPU
} // namespace llvm

#endif
