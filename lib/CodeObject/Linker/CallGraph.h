//===-- CallGraph.h - Who calls whom in linked code -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A function's record has its own figures. What it calls is read from its
/// instructions and their relocations, so assembly cannot forget to say it.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_LINKER_CALLGRAPH_H
#define MYGPU_LIB_CODEOBJECT_LINKER_CALLGRAPH_H

#include "../MCLayer.h"
#include "MCTargetDesc/MyGPUKernelResources.h"
#include "SymbolTable.h"
#include "llvm/ADT/SetVector.h"

namespace mygpu {

struct LinkedFunction : llvm::MyGPU::CallNode {
  /// Null for the target of indirect calls.
  const InputFunction *Record = nullptr;
  /// The variables that its code names.
  llvm::SmallVector<const InputSection *, 2> Variables;
  /// Whether its own code may wait for a lane that is not running it.
  bool MayWait = false;
  /// The label of a bsync, and a function that may run while it holds lanes.
  llvm::SmallVector<std::pair<const InputSymbol *, const LinkedFunction *>, 0>
      TentativeJoins;

  auto callees() const {
    return llvm::map_range(Callees, [](const CallNode *Node) {
      return static_cast<const LinkedFunction *>(Node);
    });
  }
  /// Itself and all that it can call, the nearest first.
  llvm::SetVector<const LinkedFunction *> findReachable() const;
};

/// The kernels that are kept, in order, and all that they can call. Of a
/// finished code object, a kernel seems to call nothing.
llvm::Expected<std::deque<LinkedFunction>>
buildCallGraph(const SymbolTable &Symbols, const MCLayer &MC);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_LINKER_CALLGRAPH_H
