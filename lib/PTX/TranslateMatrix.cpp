//===-- TranslateMatrix.cpp - Matrix operations ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Most forms have an intrinsic, whose name has the same words in another
/// order. Its type then says how many registers each matrix must have.
///
//===----------------------------------------------------------------------===//

#include "Operation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

static SmallVector<StringRef>
findModifiers(const Operation &Op, function_ref<bool(StringRef)> Test) {
  return to_vector(make_filter_range(Op.Code.Modifiers, Test));
}

static StringRef getShape(const Operation &Op) {
  return findModifiers(
      Op, [](StringRef Word) { return Word[0] == 'm' && isDigit(Word[1]); })[0];
}

static std::string getLayouts(const Operation &Op) {
  return join(
      findModifiers(
          Op, [](StringRef Word) { return Word == "row" || Word == "col"; }),
      ".");
}

static SmallVector<StringRef> getTypeNames(const Operation &Op) {
  return findModifiers(
      Op, [](StringRef Word) { return DataType::parse(Word).has_value(); });
}

Value *ptx::loadTiles(Operation &Op) {
  return Op.callNVVM("ldmatrix.sync.aligned.m8n8." +
                         Op.pick({"x1", "x2", "x4"}) +
                         (Op.has("trans") ? ".trans.b16" : ".b16"),
                     Op.Sources, Op[0]->getType());
}

/// Four lanes hold a row, with two columns in each.
Value *ptx::transposeTile(Operation &Op) {
  IRBuilder<> &B = Op.B;
  Value *Lane = Op.callNVVM("read.ptx.sreg.laneid");
  Value *Row = B.CreateLShr(Lane, 2), *Pair = B.CreateAnd(Lane, 3);
  Value *Holder = B.CreateShl(Pair, 3);
  Holder = B.CreateOr(Holder, B.CreateLShr(Row, 1));
  auto ReadLane = [&](Value *Source) {
    return Op.callNVVM("shfl.sync.idx.i32",
                       {B.getInt32(UINT32_MAX), Op[0], Source, B.getInt32(31)});
  };
  Value *First = ReadLane(Holder), *Second = ReadLane(B.CreateOr(Holder, 4));
  Value *Halves = B.CreateSelect(B.CreateTrunc(Row, B.getInt1Ty()),
                                 B.getInt32(0x7632), B.getInt32(0x5410));
  return Op.callNVVM("prmt", {First, Second, Halves});
}

Value *ptx::accessFragment(Operation &Op) {
  bool HasStride = Op.Syntax.Operands.size() == 3;
  return Op.callNVVM("wmma." + getShape(Op) + "." + Op.pick({"load", "store"}) +
                         "." + Op.pick({"a", "b", "c", "d"}) + "." +
                         getLayouts(Op) + (HasStride ? ".stride." : ".") +
                         getTypeNames(Op)[0],
                     Op.Sources, Op[0]->getType());
}

Value *ptx::multiplyMatrices(Operation &Op) {
  // A product of halves is named by the types of its sums, and any other by
  // those of its factors.
  SmallVector<StringRef> Names = getTypeNames(Op);
  std::string Types = Names[1].str();
  if (Names.size() == 2 || Names[1] == "f16")
    Types = (Names.front() + "." + Names.back()).str();
  else if (Names[1] != Names[2])
    Types += ("." + Names[2]).str();

  StringRef Clamp = Op.has("satfinite") ? ".satfinite" : "";
  if (Op.is("wmma"))
    return Op.callNVVM("wmma." + getShape(Op) + ".mma." + getLayouts(Op) + "." +
                           Types + Clamp,
                       Op.Sources);
  return Op.callNVVM("mma." + getShape(Op) + "." + getLayouts(Op) + Clamp +
                         "." + Types,
                     Op.Sources);
}
