//===-- MyGPUMustHold.h - Facts that hold on every path -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUMUSTHOLD_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUMUSTHOLD_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include <vector>

namespace llvm::MyGPU {

/// What holds at the start of each block, by its number. \p Transfer takes the
/// facts through a block. `Facts::intersect` returns whether it lost any.
template <typename Facts, typename Graph, typename Callback>
std::vector<Facts> findWhatMustHold(Graph &F, Callback Transfer) {
  std::vector<Facts> AtStart(GraphTraits<Graph *>::getMaxNumber(&F));
  BitVector Reached(AtStart.size());
  Reached.set(F.front().getNumber());
  const ReversePostOrderTraversal<Graph *> Order(&F);
  for (BitVector Pending = Reached; Pending.any();) {
    for (auto *Block : Order) {
      if (!Pending[Block->getNumber()])
        continue;
      Pending.reset(Block->getNumber());
      Facts AtEnd = AtStart[Block->getNumber()];
      Transfer(*Block, AtEnd);
      for (auto *Next : children<decltype(Block)>(Block)) {
        const unsigned Number = Next->getNumber();
        if (!Reached[Number])
          AtStart[Number] = AtEnd;
        else if (!AtStart[Number].intersect(AtEnd))
          continue;
        Reached.set(Number);
        Pending.set(Number);
      }
    }
  }
  return AtStart;
}

} // namespace llvm::MyGPU

#endif
