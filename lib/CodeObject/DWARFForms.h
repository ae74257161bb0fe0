//===-- DWARFForms.h - Guard LLVM's DWARF reader --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM reports most damage to DWARF as an error, but crashes on a value of an
/// unknown form, or one that ends outside its section. These checks come first.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_DWARFFORMS_H
#define MYGPU_LIB_CODEOBJECT_DWARFFORMS_H

#include <cstdint>

namespace llvm {
class DWARFContext;
class DWARFUnit;
} // namespace llvm

namespace mygpu {

/// True if LLVM can read every value in \p Unit, and walk its tree.
bool isReadableUnit(const llvm::DWARFUnit &Unit);

/// The same for the header of the line table at \p Offset.
bool isReadableLineTable(const llvm::DWARFContext &Context, uint64_t Offset);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_DWARFFORMS_H
