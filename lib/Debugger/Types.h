//===-- Types.h - The types of a program's values -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_TYPES_H
#define MYGPU_LIB_DEBUGGER_TYPES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"
#include <deque>
#include <map>

namespace mygpu::debug {

struct Type {
  enum KindType : uint8_t {
    /// Also whatever else has no value to show.
    Void,
    Bool,
    Integer,
    Float,
    Pointer,
    Reference,
    Array,
    Struct,
  };

  struct Member {
    /// Empty for a base class, or an anonymous structure or union.
    std::string Name;
    const Type *Of;
    uint64_t BitOffset;
    /// Zero unless it is a bit-field.
    uint64_t Bits;
  };

  KindType Kind = Void;
  std::string Name = "void";
  uint64_t Size = 0;
  bool IsSigned = false;
  bool IsCharacter = false;
  /// A 16-bit float with the range of a 32-bit one.
  bool IsBrainFloat = false;
  /// What it points to, or is an array of.
  const Type *Element = nullptr;
  /// The address space that it points into.
  unsigned Space = 0;
  /// Zero if the array's length is unknown.
  uint64_t Count = 0;
  std::vector<Member> Members;
  std::vector<std::pair<std::string, uint64_t>> Enumerators;

  bool isIntegral() const { return Kind == Bool || Kind == Integer; }
  bool isNumber() const { return isIntegral() || Kind == Float; }
};

/// Owns the types. A typedef or a qualifier leaves only its mark on the name.
class TypeTable {
public:
  /// The type that the DW_AT_type of \p Owner names.
  const Type &typeOf(llvm::DWARFDie Owner);
  const Type &get(llvm::DWARFDie Entry);

  const Type &none() const { return Nothing; }
  const Type &boolean() { return basic(Type::Bool, "bool", 1, false); }
  const Type &integer(unsigned Size, bool IsSigned);
  const Type &floating(unsigned Size);
  const Type &pointerTo(const Type &Element, unsigned Space = 0);
  const Type &arrayOf(const Type &Element, uint64_t Count);

private:
  const Type &basic(Type::KindType Kind, llvm::StringRef Name, unsigned Size,
                    bool IsSigned);
  void read(llvm::DWARFDie Entry, Type &Result);
  void readArray(llvm::DWARFDie Entry, Type &Result);
  void readMembers(llvm::DWARFDie Entry, Type &Result);

  const Type Nothing;
  std::deque<Type> Storage;
  llvm::DenseMap<const llvm::DWARFDebugInfoEntry *, const Type *> Known;
  /// By element, kind and space or count; a basic type by its name.
  std::map<std::tuple<const Type *, Type::KindType, uint64_t>, Type> Derived;
  std::map<std::string, Type> Basic;
  /// Structures whose members are still to be read.
  std::vector<std::pair<llvm::DWARFDie, Type *>> Unfinished;
  unsigned Depth = 0;
};

/// The generic address of \p Address in \p Space.
uint64_t toGeneric(uint64_t Address, unsigned Space);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_TYPES_H
