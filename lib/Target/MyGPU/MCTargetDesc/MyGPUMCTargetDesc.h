//===-- MyGPUMCTargetDesc.h - Registers, opcodes and MC factories ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCTARGETDESC_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCTARGETDESC_H

#include "llvm/Support/Compiler.h"
#include <cstdint>

namespace llvm {

class MCAsmBackend;
class MCCodeEmitter;
class MCContext;
class MCInstrInfo;
class MCRegisterInfo;
class MCSubtargetInfo;
class MCTargetOptions;
class Target;

MCCodeEmitter *createMyGPUMCCodeEmitter(const MCInstrInfo &MII, MCContext &Ctx);
MCAsmBackend *createMyGPUAsmBackend(const Target &T, const MCSubtargetInfo &STI,
                                    const MCRegisterInfo &MRI,
                                    const MCTargetOptions &Options);

} // namespace llvm

#define GET_REGINFO_ENUM
#include "MyGPUGenRegisterInfo.inc"

#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_OPERAND_ENUM
#include "MyGPUGenInstrInfo.inc"

#define GET_SUBTARGETINFO_ENUM
#include "MyGPUGenSubtargetInfo.inc"

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUMCTARGETDESC_H
