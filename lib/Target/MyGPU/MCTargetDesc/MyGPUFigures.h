//===-- MyGPUFigures.h - Override a record's figures ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A file of figures turns into a longer name for the processor, such as
/// "mg100:L2Latency=150:ALU.Latency=5". So whatever passes a processor's name
/// along, compares it or hashes it, does the same for the figures. One set of
/// figures has one name. docs/how-to/exploring.md describes the file.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUFIGURES_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUFIGURES_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm::MyGPU {

/// The processor that \p Name describes. An empty name means the default.
Expected<const Processor &> findProcessor(StringRef Name);

/// \p Base without the figures that override its record.
inline const Processor &getRecord(const Processor &Base) {
  return *lookupProcessorById(Base.Id);
}

inline bool isRecord(const Processor &P) { return &getRecord(P) == &P; }

/// The processor named \p Base, with the figures of a file. An error in the
/// file starts with its name.
Expected<const Processor &> applyFigures(StringRef Base, MemoryBufferRef File);
Expected<const Processor &> applyFigureFile(StringRef Base, StringRef Path);

/// What a file calls a field of the timing of \p Class, as in "ALU.Latency".
std::string getFigureName(InstrClass Class, StringRef Field);

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUFIGURES_H
