//===-- Target.h - Register MyGPU with LLVM -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TARGET_H
#define MYGPU_TARGET_H

extern "C" {
void LLVMInitializeMyGPUTargetInfo();
void LLVMInitializeMyGPUTargetMC();
void LLVMInitializeMyGPUAsmParser();
void LLVMInitializeMyGPUDisassembler();
void LLVMInitializeMyGPUTarget();
void LLVMInitializeMyGPUAsmPrinter();
}

namespace mygpu {

/// The triple of modules and objects. It borrows an architecture that has no
/// backend, because opt refuses one that it has never heard of.
inline constexpr char TargetTriple[] = "spir64-mygpu";

/// Sizes and offsets are NVPTX's, so that the layouts that a front end folded
/// stay valid. Shared and private pointers are indexed in 32 bits. G0 is the
/// default, but without it the bitcode reader would add SPIR's G1.
inline constexpr char DataLayoutString[] =
    "e-p3:32:64-p5:32:64-i64:64-i128:128-i256:256-v16:16-v32:32-n32-G0";

inline constexpr char DefaultProcessor[] = "mg100";

/// Registers the assembler and the disassembler. Any thread may call it, any
/// number of times.
void registerMCLayer();

/// The same for the whole target, code generation included.
void registerTarget();

} // namespace mygpu

#endif // MYGPU_TARGET_H
