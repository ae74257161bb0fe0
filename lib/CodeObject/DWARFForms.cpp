//===-- DWARFForms.cpp - Guard LLVM's DWARF reader ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DWARFForms.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugAbbrev.h"

using namespace llvm;
using namespace llvm::dwarf;

/// An indirect form is named only in the data, which is not checked.
static bool isReadable(uint64_t Code) {
  return Code <= DW_FORM_addrx4 && Code != DW_FORM_indirect &&
         !FormEncodingString(Code).empty();
}

/// Returns false if the value cannot be read, or ends outside \p Data.
static bool skipValue(uint64_t Code, const DataExtractor &Data,
                      uint64_t &Offset, FormParams Params) {
  return isReadable(Code) &&
         DWARFFormValue::skipValue(Form(Code), Data, &Offset, Params) &&
         Offset <= Data.size();
}

bool mygpu::isReadableUnit(const DWARFUnit &Unit) {
  const DWARFAbbreviationDeclarationSet *Set = Unit.getAbbreviations();
  DWARFDataExtractor Data = Unit.getDebugInfoExtractor();
  uint64_t Offset = Unit.getOffset() + Unit.getHeaderSize();
  if (!Set || Unit.getNextUnitOffset() > Data.size())
    return false;
  int64_t Depth = 0;
  while (Offset < Unit.getNextUnitOffset()) {
    uint64_t Start = Offset;
    uint64_t Code = Data.getULEB128(&Offset);
    if (Code == 0 && Offset != Start) {
      if (--Depth <= 0)
        break;
      continue;
    }
    const DWARFAbbreviationDeclaration *Entry =
        Set->getAbbreviationDeclaration(Code);
    if (!Entry || Offset == Start)
      return false;
    for (const auto &Spec : Entry->attributes())
      if (!skipValue(Spec.Form, Data, Offset, Unit.getFormParams()))
        return false;
    Depth += Entry->hasChildren();
  }
  // A walk over children would run past the end of a list that is not closed.
  return Depth <= 0 && Offset <= Unit.getNextUnitOffset();
}

/// Passes the list of folders, or of files, with the forms that come before it.
static bool skipEntries(const DataExtractor &Data, uint64_t &Offset,
                        FormParams Params) {
  SmallVector<Form> Forms;
  for (unsigned Count = Data.getU8(&Offset); Count; --Count) {
    Data.getULEB128(&Offset); // What the value means.
    uint64_t Code = Data.getULEB128(&Offset);
    if (!isReadable(Code))
      return false;
    Forms.push_back(Form(Code));
  }
  for (uint64_t Count = Data.getULEB128(&Offset); Count; --Count) {
    uint64_t Start = Offset;
    for (Form Each : Forms)
      if (!skipValue(Each, Data, Offset, Params))
        return false;
    if (Offset <= Start)
      return false;
  }
  return true;
}

bool mygpu::isReadableLineTable(const DWARFContext &Context, uint64_t Offset) {
  DWARFDataExtractor Data(Context.getDWARFObj().getLineSection().Data,
                          /*IsLittleEndian=*/true, sizeof(uint64_t));
  FormParams Params = {};
  Params.Format = Data.getInitialLength(&Offset).second;
  Params.Version = Data.getU16(&Offset);
  if (Params.Version < 5)
    return true;
  Params.AddrSize = Data.getU8(&Offset);

  // The segment's size, the header's length, and five parameters of the table.
  Offset += 1 + Params.getDwarfOffsetByteSize() + 5;
  uint8_t OpcodeBase = Data.getU8(&Offset);
  Offset += OpcodeBase - 1;
  return Params.AddrSize == sizeof(uint64_t) && OpcodeBase != 0 &&
         Data.isValidOffset(Offset) && skipEntries(Data, Offset, Params) &&
         skipEntries(Data, Offset, Params);
}
