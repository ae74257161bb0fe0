//===-- ObjectFile.h - The parts of an ELF file, validated ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The loader and the linker both start from this. It points into the bytes
/// that it was read from, and every offset and index in it is in range.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_OBJECTFILE_H
#define MYGPU_LIB_CODEOBJECT_OBJECTFILE_H

#include "mygpu/Descriptor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>
#include <vector>

namespace llvm::MyGPU {
struct Processor;
} // namespace llvm::MyGPU

namespace mygpu {

struct ObjectFile;
struct InputSymbol;

/// A loader allocates what a header claims, even for a section of zeros.
inline constexpr uint64_t MaxSectionBytes = uint64_t(1) << 32;

struct InputRelocation {
  uint32_t Type;
  uint64_t Offset;
  const InputSymbol *Symbol;
  uint64_t Addend;
};

struct InputSection {
  enum KindType : uint8_t { Code, ReadOnly, Writable, Shared, Debug };

  const ObjectFile *File;
  llvm::StringRef Name;
  KindType Kind;
  uint64_t Size;
  llvm::Align Alignment;
  /// Empty if they are all zero.
  llvm::ArrayRef<uint8_t> Contents;
  /// In order of offset.
  std::vector<InputRelocation> Relocations;
  /// The signature of its COMDAT group, if it is in one.
  llvm::StringRef Group;
  bool IsRetained = false;
};

struct InputSymbol {
  const ObjectFile *File;
  llvm::StringRef Name;
  /// Null if it is undefined or absolute. A common symbol has one of its own.
  const InputSection *Section;
  uint64_t Value;
  uint64_t Size;
  uint8_t Binding, Type;
  bool IsUndefined, IsCommon;

  bool isLocal() const { return Binding == llvm::ELF::STB_LOCAL; }
  bool isWeak() const { return Binding == llvm::ELF::STB_WEAK; }
};

/// A kernel's descriptor, or a device function's record.
struct InputFunction {
  /// It lies in code, and the descriptor's Entry is an offset in its section.
  const InputSymbol *Symbol = nullptr;
  MyGPUDescriptor Descriptor;
  bool IsKernel;
  std::vector<MyGPUArgument> Arguments;
};

struct ObjectFile {
  /// An error starts with the buffer's name. The result keeps a copy of both.
  static llvm::Expected<std::unique_ptr<ObjectFile>>
  read(llvm::MemoryBufferRef Buffer);

  llvm::StringRef getName() const { return Bytes->getBufferIdentifier(); }
  llvm::Error makeError(const llvm::Twine &Message) const {
    return llvm::createFileError(getName(), llvm::createStringError(Message));
  }

  std::unique_ptr<llvm::MemoryBuffer> Bytes;
  const llvm::MyGPU::Processor *CPU = nullptr;
  bool IsUnlinked = false;
  /// Those that hold neither code, variables nor debug information are left
  /// out.
  std::deque<InputSection> Sections;
  std::vector<InputSymbol> Symbols;
  std::vector<InputFunction> Functions;
};

/// How many bytes a relocation writes; 0 if \p Type is unknown.
unsigned getRelocationBytes(uint32_t Type);

/// Writes what a relocation makes of \p Value. False if that does not fit.
bool applyRelocation(uint32_t Type, uint64_t Value, uint8_t *Place);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_OBJECTFILE_H
