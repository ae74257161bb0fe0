//===-- MyGPUELF.h - The numbers and names in a code object ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUELF_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUELF_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace llvm::MyGPU {

/// "MG". It is not registered; a vendor puts their own number here.
inline constexpr uint16_t EM_MYGPU = 0x4d47;

/// Each writes the symbol's address plus the addend, or a part of it.
enum RelocationType : uint32_t {
  R_MYGPU_NONE = 0,
  R_MYGPU_ABS64 = 1,
  /// The address must be below 2^32.
  R_MYGPU_ABS32 = 2,
  R_MYGPU_LO32 = 3,
  R_MYGPU_HI32 = 4,
  /// Less the address of the place itself. Only the linker takes it.
  R_MYGPU_CALL32 = 5,
};

/// e_flags is the id of the processor's record, with this bit if figures
/// override that. To a reader that knows no figures, the id is then unknown.
inline constexpr uint32_t EF_MYGPU_FIGURES = 1 << 16;

/// Says that each descriptor has only its kernel's own figures, and that debug
/// information has relocations.
inline constexpr uint32_t EF_MYGPU_UNLINKED = 1 << 17;

/// This and the processor's whole name make a symbol at the start of the code.
/// There a disassembler meets it before any instruction.
inline constexpr StringLiteral ProcessorSymbolPrefix = "$processor=";

/// A local label with this prefix marks a bsync that holds lanes while others
/// run code of other objects. If that code may wait, the linker takes it out.
/// Each of its bssy has the same label, with a dot and a number added.
inline constexpr StringLiteral TentativeJoinPrefix = "$join.";

/// The Nth note of this type lists the arguments of the Nth descriptor.
inline constexpr uint32_t NT_MYGPU_ARGUMENTS = 1;
inline constexpr StringLiteral NoteOwner = "MyGPU";
inline constexpr unsigned NoteAlignment = 4;

inline constexpr StringLiteral DescriptorSectionName = ".mygpu.descriptors";
inline constexpr StringLiteral NoteSectionName = ".note.mygpu";

/// It has a record for each device function, in the layout of a descriptor.
inline constexpr StringLiteral FunctionSectionName = ".mygpu.functions";

/// Each section of this family is a shared variable, which the linker places.
inline constexpr StringLiteral SharedSectionPrefix = ".shared.";

/// The linker keeps one of all the variables that have the same name with this
/// prefix, even local ones. They hold the state of the toolchain's libraries.
inline constexpr StringLiteral ReservedPrefix = "__mygpu_";

/// Appended to a kernel's name, these label its descriptor and its note for
/// the disassembler. A dot would collide with clang's names for static locals.
inline constexpr StringLiteral DescriptorSuffix = "$descriptor";
inline constexpr StringLiteral ArgumentsSuffix = "$arguments";
inline constexpr StringLiteral FunctionSuffix = "$function";

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUELF_H
