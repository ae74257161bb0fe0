//===-- TranslateWarp.cpp - Barriers and warp operations ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operation.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

Value *ptx::meetAtBarrier(Operation &Op) {
  bool Reduces = Op.has("red");
  bool IsAligned = Op.is("bar") || Op.has("aligned");
  bool HasCount = Op.Sources.size() > 1U + Reduces;
  return Op.callNVVM(Twine("barrier.cta.") + (Reduces ? "red." : "") +
                         Op.pick({"sync", "arrive", "popc", "and", "or"}) +
                         (IsAligned ? ".aligned" : "") +
                         (HasCount ? ".count" : ".all"),
                     Op.Sources);
}

Value *ptx::meetInWarp(Operation &Op) {
  return Op.callNVVM("bar.warp.sync", Op.Sources);
}

Value *ptx::readActiveMask(Operation &Op) { return Op.callNVVM("activemask"); }

Value *ptx::shuffle(Operation &Op) {
  bool IsPair = Op.Syntax.Operands[0].Kind == Operand::Pair;
  Value *Result =
      Op.callNVVM("shfl.sync." + Op.pick({"up", "down", "bfly", "idx"}) +
                      (IsPair ? ".i32p" : ".i32"),
                  {Op[3], Op[0], Op[1], Op[2]});
  if (!IsPair)
    return Result;
  Op.SecondResult = Op.B.CreateExtractValue(Result, 1);
  return Op.B.CreateExtractValue(Result, 0);
}

Value *ptx::vote(Operation &Op) {
  return Op.callNVVM("vote." + Op.pick({"all", "any", "uni", "ballot"}) +
                         ".sync",
                     {Op[1], Op[0]});
}

Value *ptx::matchLanes(Operation &Op) {
  IRBuilder<> &B = Op.B;
  Value *Peers =
      Op.callNVVM(Op.has("b32") ? "match.any.sync.i32" : "match.any.sync.i64",
                  {Op[1], Op[0]});
  if (Op.has("any"))
    return Peers;
  // The mask may name lanes that have exited.
  Value *Present = Op.callNVVM("vote.ballot.sync", {Op[1], B.getTrue()});
  Op.SecondResult = B.CreateICmpEQ(Peers, Present);
  return B.CreateSelect(Op.SecondResult, Peers, B.getInt32(0));
}

Value *ptx::reduceLanes(Operation &Op) {
  StringRef Name = Op.pick({"add", "min", "max", "and", "or", "xor"});
  bool IsUnsigned = Op.has("u32") && !Op.has("add");
  return Op.callNVVM(Twine("redux.sync.") + (IsUnsigned ? "u" : "") + Name,
                     Op.Sources);
}
