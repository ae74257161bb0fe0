//===-- MyGPUDescriptor.h - Pack, print and check descriptors -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// All of this works from the table that MyGPUDescriptor.td generates.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUDESCRIPTOR_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUDESCRIPTOR_H

#include "mygpu/Descriptor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace llvm::MyGPU {

struct Processor;

/// MyGPUDescriptor.td explains it, and the members of DescriptorField.
enum class Gathering : uint8_t { KernelOnly, OwnOnly, Greatest, LongestChain };

struct DescriptorField {
  /// Without its dot. Empty if the assembler fills the field in itself.
  StringLiteral Directive;
  unsigned Offset;
  unsigned Size;
  bool IsRequired;
  bool IsForLinker;
  Gathering Gather;
  uint64_t (*Get)(const MyGPUDescriptor &);
  void (*Set)(MyGPUDescriptor &, uint64_t);
  uint64_t (*GetLimit)(const Processor &);

  Error check(uint64_t Value, const Processor &CPU) const;
};

/// In order of offset.
ArrayRef<DescriptorField> getDescriptorFields();

struct ArgumentKindName {
  MyGPUArgumentKind Kind;
  StringLiteral Name;
};

ArrayRef<ArgumentKindName> getArgumentKinds();
StringRef getArgumentKindName(MyGPUArgumentKind Kind);

/// Fails if \p CPU could not launch the kernel as it is described.
Error checkDescriptor(const MyGPUDescriptor &Descriptor, const Processor &CPU);

/// Fails unless \p Argument can follow \p Earlier in the constant bank.
Error checkArgument(const MyGPUArgument &Argument,
                    ArrayRef<MyGPUArgument> Earlier);

void writeDescriptor(const MyGPUDescriptor &Descriptor, raw_ostream &OS);
Expected<MyGPUDescriptor> readDescriptor(ArrayRef<uint8_t> Bytes);

/// Writes a whole ELF note.
void writeArgumentNote(ArrayRef<MyGPUArgument> Arguments, raw_ostream &OS);

/// Reads the note that \p Bytes starts with, and moves \p Bytes past it.
Expected<std::vector<MyGPUArgument>> readArgumentNote(ArrayRef<uint8_t> &Bytes);

/// Prints a .processor directive.
void printProcessor(const Processor &CPU, raw_ostream &OS);

/// These print the directives of a .kernel or a .function block.
void printDescriptor(const MyGPUDescriptor &Descriptor, raw_ostream &OS);
void printArguments(ArrayRef<MyGPUArgument> Arguments, raw_ostream &OS);

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUDESCRIPTOR_H
