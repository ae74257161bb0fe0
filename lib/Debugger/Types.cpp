//===-- Types.cpp - The types of a program's values -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Types.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "SourceMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace mygpu;
using namespace mygpu::debug;

/// Damaged DWARF may nest without end.
constexpr unsigned MaxDepth = 64;

static bool hasWindow(unsigned Space) {
  return Space == MyGPU::SharedSpace || Space == MyGPU::PrivateSpace;
}

uint64_t debug::toGeneric(uint64_t Address, unsigned Space) {
  if (!hasWindow(Space))
    return Address;
  return Make_64(Space == MyGPU::SharedSpace ? MyGPU::SharedWindow
                                             : MyGPU::PrivateWindow,
                 Lo_32(Address));
}

const Type &TypeTable::basic(Type::KindType Kind, StringRef Name, unsigned Size,
                             bool IsSigned) {
  return Basic.try_emplace(Name.str(), Type{Kind, Name.str(), Size, IsSigned})
      .first->second;
}

const Type &TypeTable::integer(unsigned Size, bool IsSigned) {
  StringRef Name = Size == 1   ? "char"
                   : Size == 2 ? "short"
                   : Size == 4 ? "int"
                               : "long";
  return basic(Type::Integer, ((IsSigned ? "" : "unsigned ") + Name).str(),
               Size, IsSigned);
}

const Type &TypeTable::floating(unsigned Size) {
  return basic(Type::Float,
               Size == 2   ? "half"
               : Size == 4 ? "float"
                           : "double",
               Size, true);
}

const Type &TypeTable::pointerTo(const Type &Element, unsigned Space) {
  auto [Entry, IsNew] = Derived.try_emplace({&Element, Type::Pointer, Space});
  Type &Result = Entry->second;
  if (IsNew) {
    StringRef Prefix = Space == MyGPU::SharedSpace    ? "shared "
                       : Space == MyGPU::PrivateSpace ? "private "
                                                      : "";
    StringRef Star = Element.Kind == Type::Pointer ? "*" : " *";
    Result = {Type::Pointer, (Prefix + Element.Name + Star).str(),
              hasWindow(Space) ? 4U : 8U};
    Result.Element = &Element;
    Result.Space = Space;
  }
  return Result;
}

const Type &TypeTable::arrayOf(const Type &Element, uint64_t Count) {
  auto [Entry, IsNew] = Derived.try_emplace({&Element, Type::Array, Count});
  Type &Result = Entry->second;
  if (IsNew) {
    std::string Name = Element.Name;
    Name.insert(std::min(Name.find('['), Name.size()),
                "[" + (Count ? utostr(Count) : "") + "]");
    Result = {Type::Array, Name, SaturatingMultiply(Element.Size, Count)};
    Result.Element = &Element;
    Result.Count = Count;
  }
  return Result;
}

const Type &TypeTable::typeOf(DWARFDie Owner) {
  return get(follow(Owner, DW_AT_type));
}

const Type &TypeTable::get(DWARFDie Entry) {
  if (!Entry || Depth == MaxDepth)
    return Nothing;
  if (const Type *Found = Known.lookup(Entry.getDebugInfoEntry()))
    return *Found;
  Type &Result = Storage.emplace_back();
  ++Depth;
  read(Entry, Result);
  Known[Entry.getDebugInfoEntry()] = &Result;
  // Members come last, because they may lead back to any type on the way here.
  while (Depth == 1 && !Unfinished.empty()) {
    auto [Definition, Owner] = Unfinished.back();
    Unfinished.pop_back();
    readMembers(Definition, *Owner);
  }
  --Depth;
  return Result;
}

static void readBaseType(DWARFDie Entry, Type &Result) {
  uint64_t Encoding = toUnsigned(Entry.find(DW_AT_encoding), 0);
  Result.Kind = Encoding == DW_ATE_boolean ? Type::Bool
                : Encoding == DW_ATE_float ? Type::Float
                                           : Type::Integer;
  Result.IsSigned = Encoding == DW_ATE_signed || Encoding == DW_ATE_signed_char;
  Result.IsCharacter =
      Encoding == DW_ATE_signed_char || Encoding == DW_ATE_unsigned_char;
  Result.IsBrainFloat = Result.Name == "__bf16";
  if (Result.Kind == Type::Float ? !is_contained({2U, 4U, 8U}, Result.Size)
                                 : Result.Size == 0 || Result.Size > 64)
    Result.Kind = Type::Void;
}

/// The structure that \p Entry is another name for, or the like.
static DWARFDie skipAliases(DWARFDie Entry) {
  for (unsigned I = 0;
       Entry && I != MaxDepth && Entry.getTag() != DW_TAG_structure_type &&
       Entry.getTag() != DW_TAG_class_type &&
       Entry.getTag() != DW_TAG_union_type;
       ++I)
    Entry = follow(Entry, DW_AT_type);
  return Entry;
}

void TypeTable::read(DWARFDie Entry, Type &Result) {
  std::string Name = nameOf(Entry).str();
  Result.Name = Name.empty() ? "{...}" : Name;
  Result.Size = toUnsigned(Entry.find(DW_AT_byte_size), 0);
  switch (Tag Kind = Entry.getTag()) {
  case DW_TAG_base_type:
    return readBaseType(Entry, Result);
  case DW_TAG_array_type:
    return readArray(Entry, Result);
  case DW_TAG_structure_type:
  case DW_TAG_class_type:
  case DW_TAG_union_type:
    Result.Kind = Type::Struct;
    Unfinished.emplace_back(Entry, &Result);
    return;
  case DW_TAG_enumeration_type:
    if (Result.Size == 0 || Result.Size > sizeof(uint64_t))
      return;
    Result.Kind = Type::Integer;
    Result.IsSigned = typeOf(Entry).IsSigned;
    for (DWARFDie Child : Entry.children())
      if (auto Number = Child.find(DW_AT_const_value))
        Result.Enumerators.emplace_back(nameOf(Child), Number->getRawUValue());
    return;
  case DW_TAG_pointer_type:
  case DW_TAG_reference_type:
  case DW_TAG_rvalue_reference_type:
    Result = pointerTo(typeOf(Entry),
                       toUnsigned(Entry.find(DW_AT_address_class), 0));
    if (Kind != DW_TAG_pointer_type) {
      Result.Kind = Type::Reference;
      Result.Name.back() = '&';
    }
    return;
  case DW_TAG_typedef:
  case DW_TAG_template_alias:
  case DW_TAG_const_type:
  case DW_TAG_volatile_type:
  case DW_TAG_restrict_type:
  case DW_TAG_atomic_type:
    Result = typeOf(Entry);
    if (!Name.empty())
      Result.Name = Name;
    else if (Kind == DW_TAG_const_type && Result.Kind != Type::Pointer)
      Result.Name.insert(0, "const ");
    if (Result.Kind == Type::Struct)
      Unfinished.emplace_back(skipAliases(Entry), &Result);
    return;
  default:
    return;
  }
}

void TypeTable::readArray(DWARFDie Entry, Type &Result) {
  SmallVector<uint64_t> Counts;
  for (DWARFDie Child : Entry.children()) {
    std::optional<uint64_t> Last = toUnsigned(Child.find(DW_AT_upper_bound));
    if (Child.getTag() == DW_TAG_subrange_type)
      Counts.push_back(
          toUnsigned(Child.find(DW_AT_count), Last ? *Last + 1 : 0));
  }
  const Type *Whole = &typeOf(Entry);
  for (uint64_t Count : reverse(Counts))
    Whole = &arrayOf(*Whole, Count);
  // A vector of three has the size of one of four.
  uint64_t Size = std::max(Result.Size, Whole->Size);
  Result = *Whole;
  if (Result.Kind == Type::Array)
    Result.Size = Size;
}

void TypeTable::readMembers(DWARFDie Entry, Type &Result) {
  Result.Members.clear();
  if (!Entry)
    return;
  for (DWARFDie Child : Entry.children()) {
    std::optional<DWARFFormValue> Start =
        Child.find(DW_AT_data_member_location);
    // Static members and virtual bases lie elsewhere.
    if (!is_contained({DW_TAG_member, DW_TAG_inheritance}, Child.getTag()) ||
        Child.find(DW_AT_declaration) || (Start && !toUnsigned(Start)))
      continue;
    const Type &Of = typeOf(Child);
    uint64_t Bits = toUnsigned(Child.find(DW_AT_bit_size), 0);
    uint64_t First =
        toUnsigned(Child.find(DW_AT_data_bit_offset), 8 * toUnsigned(Start, 0));
    // The older form counts from the highest bit.
    if (auto Above = Child.find(DW_AT_bit_offset))
      First += 8 * toUnsigned(Child.find(DW_AT_byte_size), Of.Size) -
               Above->getRawUValue() - Bits;
    Result.Members.push_back({nameOf(Child).str(), &Of, First, Bits});
  }
}
