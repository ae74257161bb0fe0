//===-- MyGPUInstChecker.h - What makes an instruction valid --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The assembler, the encoder and the disassembler all ask here, so that each
/// accepts exactly what the others do.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUINSTCHECKER_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUINSTCHECKER_H

#include <optional>
#include <string>

namespace llvm {

class MCInst;
class MCInstrInfo;
class MCRegisterInfo;

namespace MyGPU {

struct Processor;

struct InstProblem {
  /// The operand at fault, unless it is the instruction itself.
  std::optional<unsigned> Operand;
  std::string Message;
};

/// The first reason why \p CPU could not run \p Inst, if there is one.
std::optional<InstProblem> checkInstruction(const MCInst &Inst,
                                            const MCInstrInfo &MII,
                                            const MCRegisterInfo &MRI,
                                            const Processor &CPU);

} // namespace MyGPU
} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUINSTCHECKER_H
