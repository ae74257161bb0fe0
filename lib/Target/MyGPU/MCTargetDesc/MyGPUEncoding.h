//===-- MyGPUEncoding.h - The inside of an instruction's fields -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// MyGPUInstrFormats.td places the fields. This is how the encoder and the
/// decoder divide those that hold more than one thing.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUENCODING_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUENCODING_H

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/Bitfields.h"
#include "llvm/MC/MCFixup.h"

namespace llvm::MyGPU {

enum class SourceKind : unsigned { PerThread, Uniform, Immediate, Bank };

struct SourceField {
  using Index = Bitfield::Element<unsigned, 0, 8>;
  using Kind = Bitfield::Element<SourceKind, 8, 2, SourceKind::Bank>;
  using Modifiers = Bitfield::Element<unsigned, 10, 2>;
};

struct AddressField {
  using Base = Bitfield::Element<unsigned, 0, 8>;
  using Uniform = Bitfield::Element<unsigned, 8, 6>;
  using Offset = Bitfield::Element<unsigned, 14, AddressOffsetBits>;
};

struct GuardField {
  using Predicate = Bitfield::Element<unsigned, 0, 3>;
  using IsNegated = Bitfield::Element<bool, 3, 1>;
};

/// The byte at which `wide` starts: the word that holds the one immediate, bank
/// offset or branch target. No other part of an instruction is ever fixed up.
inline constexpr unsigned WideFieldOffset = 8;

/// Beside these, FK_Data_4 serves for a whole address.
enum Fixups : MCFixupKind {
  fixup_mygpu_lo32 = FirstTargetFixupKind,
  fixup_mygpu_hi32,
  fixup_mygpu_branch,
  fixup_mygpu_call,
};

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUENCODING_H
