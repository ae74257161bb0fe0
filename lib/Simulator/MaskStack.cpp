//===-- MaskStack.cpp - The open regions of a warp ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaskStack.h"
#include "Instruction.h"

using namespace llvm;
using namespace mygpu::sim;

ArrayRef<Group> MaskStack::waitingIn(size_t Index) const {
  size_t End =
      Index + 1 == Open.size() ? Waiting.size() : Open[Index + 1].FirstWaiting;
  return ArrayRef(Waiting).take_front(End).drop_front(Open[Index].FirstWaiting);
}

Group MaskStack::takeNext() {
  while (!Open.empty()) {
    if (Waiting.size() != Open.back().FirstWaiting)
      return Waiting.pop_back_val();
    // Each lane that entered has now either arrived or exited.
    if (Group Arrived = Open.pop_back_val().Arrived; Arrived.Lanes)
      return {Arrived.At + 1, Arrived.Lanes};
  }
  return {};
}
