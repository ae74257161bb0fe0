//===-- CodeObject.h - Read a MyGPU code object ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A code object is a relocatable ELF file; docs/reference/abi.md describes it.
/// All of it is validated when it is read, so no user of this class checks an
/// offset.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CODEOBJECT_H
#define MYGPU_CODEOBJECT_H

#include "mygpu/Descriptor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <string>
#include <vector>

namespace mygpu {

class DebugInfo;

struct Kernel {
  std::string Name;
  /// Its Entry is an offset into the code section.
  MyGPUDescriptor Descriptor;
  std::vector<MyGPUArgument> Arguments;
};

/// A part of the object that a loader places in memory.
struct Section {
  enum KindType { Code, ReadOnly, Writable };

  struct Relocation {
    uint32_t Type;
    uint64_t Offset;
    /// The address that is meant: an index into sections(), and an offset.
    unsigned TargetSection;
    uint64_t TargetOffset;
  };

  std::string Name;
  KindType Kind;
  uint64_t Size;
  llvm::Align Alignment;
  /// The bytes before relocation. Empty if they are all zero.
  std::vector<uint8_t> Contents;
  std::vector<Relocation> Relocations;

  /// Fills \p Image, of Size bytes, with this section as it is when section I
  /// of its object lies at \p Addresses[I].
  llvm::Error load(llvm::MutableArrayRef<uint8_t> Image,
                   llvm::ArrayRef<uint64_t> Addresses) const;
};

/// A function, a variable or a label.
struct Symbol {
  std::string Name;
  /// An index into sections().
  unsigned SectionIndex;
  uint64_t Offset;
  uint64_t Size;
  bool IsFunction;
};

/// It owns its data. Once it has been read, only bindTo() changes it.
class CodeObject {
public:
  /// The index of the one section that holds code. It is always there.
  static constexpr unsigned CodeSection = 0;

  /// An error starts with the buffer's name. An object that is still to be
  /// linked is linked alone.
  static llvm::Expected<CodeObject> read(llvm::MemoryBufferRef Buffer);
  static llvm::Expected<CodeObject> readFile(llvm::StringRef Path);

  /// The file that it was read from, or that linking made.
  llvm::StringRef bytes() const { return File->getBuffer(); }

  /// The name that -mcpu takes, with any figures that override the record's.
  llvm::StringRef processor() const { return Processor; }

  /// Makes it an object for the processor \p Name, which may have other figures
  /// than the code was built for. If that would be unsafe, the error names the
  /// figure, and nothing changes.
  llvm::Error bindTo(llvm::StringRef Name);

  llvm::ArrayRef<Kernel> kernels() const { return Kernels; }
  llvm::ArrayRef<Section> sections() const { return Sections; }

  /// In order of section and offset.
  llvm::ArrayRef<Symbol> symbols() const { return Symbols; }

  /// It knows no lines unless the object was compiled with -g.
  const DebugInfo &debugInfo() const { return *Lines; }

  /// The error lists the kernels that there are.
  llvm::Expected<const Kernel &> findKernel(llvm::StringRef Name) const;

private:
  friend class CodeObjectReader;
  CodeObject() = default;

  std::shared_ptr<const llvm::MemoryBuffer> File;
  std::string Processor;
  std::vector<Kernel> Kernels;
  std::vector<Section> Sections;
  std::vector<Symbol> Symbols;
  std::shared_ptr<const DebugInfo> Lines;
};

} // namespace mygpu

#endif // MYGPU_CODEOBJECT_H
