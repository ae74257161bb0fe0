//===-- MyGPUProcessor.h - A processor's limits and timing ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The figures come from the Machine records of MyGPUProcessors.td. The
/// compiler and the simulator share the occupancy arithmetic here.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUPROCESSOR_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUPROCESSOR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {

class MCSubtargetInfo;

namespace MyGPU {

#include "MyGPUGenProcessorTypes.inc"

/// How a processor runs one class of instruction.
struct Timing {
  Pipe Unit;
  /// Cycles until a dependent instruction may issue. For a scoreboarded class
  /// it is only what to expect.
  unsigned Latency = 0;
  /// Cycles until the pipe takes another. Zero if the class is absent.
  unsigned Interval = 0;
  bool Scoreboarded = false;
};

struct Processor : ProcessorFigures {
  /// The record's name, and then each figure that differs from the record's, as
  /// in "mg100:L2Latency=150". A zero byte follows it.
  StringRef Name;
  Timing Timings[NumInstrClasses];

  const Timing &timing(InstrClass Class) const { return Timings[Class]; }
  bool supports(InstrClass Class) const { return timing(Class).Interval != 0; }
  bool meets(Requirement Needed) const;

  /// Whether a lane mask takes a pair of registers.
  bool hasWideMasks() const { return WarpSize > 32; }

  /// Cycles between the instructions of a warp that keeps one main pipe busy.
  int getIssueInterval() const { return timing(ALUClass).Interval; }

  /// Cycles from the issue of \p Writer until pipe \p Reader may read its
  /// result, or until a guard may.
  unsigned getReadLatency(const Timing &Writer, Pipe Reader) const;
  unsigned getGuardLatency(const Timing &Writer) const;

  /// Cycles that are enough for any reader, where that is not known.
  unsigned getSafeLatency(const Timing &Writer, bool WritesPredicate) const;

  /// What is set aside for a thread that uses \p Registers.
  unsigned getGrantedRegisters(unsigned Registers) const;

  /// The most warps that an SM holds if each thread uses \p Registers.
  unsigned getWarpsForRegisters(unsigned Registers) const;

  /// The most registers that a thread may use if an SM is to hold \p Warps.
  unsigned getRegistersForWarps(unsigned Warps) const;

  /// The most blocks of \p Threads that an SM holds. Zero if one is too large.
  unsigned getResidentBlocks(unsigned Threads, unsigned Registers,
                             uint64_t SharedBytes) const;

  /// The warps of those blocks.
  unsigned getResidentWarps(unsigned Threads, unsigned Registers,
                            uint64_t SharedBytes) const;
};

/// The records.
ArrayRef<Processor> getProcessors();

/// These give null if there is no such processor. An empty name means the
/// default. A processor lasts as long as the process, and never changes.
const Processor *lookupProcessor(StringRef Name);
const Processor *lookupProcessorById(unsigned Id);

/// Says why \p Name names no processor.
std::string describeUnknownProcessor(StringRef Name);

/// Ends the process with that message if there is no such processor.
const Processor &getProcessor(StringRef Name);
const Processor &getProcessor(const MCSubtargetInfo &STI);

} // namespace MyGPU
} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUPROCESSOR_H
