//===-- Types.cpp - PTX's types and state spaces --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Types.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace mygpu::ptx;

std::optional<DataType> DataType::parse(StringRef Name) {
  return StringSwitch<std::optional<DataType>>(Name)
      .Case("pred", DataType{Untyped, 1})
      .Case("b8", DataType{Untyped, 8})
      .Case("b16", DataType{Untyped, 16})
      .Cases({"b32", "tf32"}, DataType{Untyped, 32})
      .Case("b64", DataType{Untyped, 64})
      .Case("b128", DataType{Untyped, 128})
      .Case("u8", DataType{Unsigned, 8})
      .Case("u16", DataType{Unsigned, 16})
      .Case("u32", DataType{Unsigned, 32})
      .Case("u64", DataType{Unsigned, 64})
      .Case("s8", DataType{Signed, 8})
      .Case("s16", DataType{Signed, 16})
      .Case("s32", DataType{Signed, 32})
      .Case("s64", DataType{Signed, 64})
      .Case("f16", DataType{Float, 16})
      .Case("f32", DataType{Float, 32})
      .Case("f64", DataType{Float, 64})
      .Case("bf16", DataType{BFloat, 16})
      .Case("f16x2", DataType{Float, 32, true})
      .Case("bf16x2", DataType{BFloat, 32, true})
      .Default(std::nullopt);
}

Type *DataType::get(LLVMContext &Context) const {
  if (!isFloat())
    return Type::getIntNTy(Context, Bits);
  if (Bits == 64)
    return Type::getDoubleTy(Context);
  if (Bits == 32 && !IsPacked)
    return Type::getFloatTy(Context);
  Type *Half =
      Kind == Float ? Type::getHalfTy(Context) : Type::getBFloatTy(Context);
  return IsPacked ? FixedVectorType::get(Half, 2) : Half;
}

std::optional<Space> mygpu::ptx::parseSpace(StringRef Name) {
  return StringSwitch<std::optional<Space>>(Name)
      .Case("global", Space::Global)
      .Cases({"shared", "shared::cta"}, Space::Shared)
      .Case("const", Space::Const)
      .Case("local", Space::Local)
      .Cases({"param", "param::entry", "param::func"}, Space::Param)
      .Case("reg", Space::Reg)
      .Default(std::nullopt);
}

unsigned mygpu::ptx::getAddressSpace(Space S) {
  switch (S) {
  case Space::Global:
    return NVPTXAS::ADDRESS_SPACE_GLOBAL;
  case Space::Shared:
    return NVPTXAS::ADDRESS_SPACE_SHARED;
  case Space::Const:
    return NVPTXAS::ADDRESS_SPACE_CONST;
  case Space::Local:
    return NVPTXAS::ADDRESS_SPACE_LOCAL;
  default:
    return NVPTXAS::ADDRESS_SPACE_GENERIC;
  }
}
