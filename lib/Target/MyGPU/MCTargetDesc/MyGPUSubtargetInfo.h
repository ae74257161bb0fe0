//===-- MyGPUSubtargetInfo.h - A processor in LLVM's terms ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's own passes and llvm-mca read a subtarget's features and scheduling
/// model. Both are made from the processor's figures when a tool runs.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSUBTARGETINFO_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSUBTARGETINFO_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include <memory>

namespace llvm::MyGPU {

/// What the constructor of MCSubtargetInfo takes. It lasts as long as the
/// process.
struct SubtargetTables {
  ArrayRef<StringRef> Names;
  ArrayRef<SubtargetFeatureKV> Features;
  ArrayRef<SubtargetSubTypeKV> Processors;
  const MCWriteProcResEntry *Intervals;
  const MCWriteLatencyEntry *Latencies;
  const MCReadAdvanceEntry *ReadAdvances;
};

SubtargetTables getSubtargetTables(const Processor &P);

std::unique_ptr<MCSubtargetInfo>
createSubtargetInfo(const Triple &TT, const Processor &P, StringRef Features);

/// The processor that -mcpu=\p Name and -mygpu-figures ask for. It ends the
/// process if there is none.
const Processor &chooseProcessor(StringRef Name);

/// The same for the target registry, which also passes on -mcpu=help.
MCSubtargetInfo *chooseSubtargetInfo(const Triple &TT, StringRef Name,
                                     StringRef Features);

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUSUBTARGETINFO_H
