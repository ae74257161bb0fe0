//===-- MyGPUKernelResources.h - What a kernel needs in all ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The compiler works these out for a whole program, and the linker for
/// objects.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUKERNELRESOURCES_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUKERNELRESOURCES_H

#include "mygpu/Descriptor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Alignment.h"
#include <optional>

namespace llvm::MyGPU {

struct Processor;

/// What a thread's stack gets for recursion and dynamic allocas.
inline constexpr unsigned DefaultDynamicStackBytes = 16 * 1024;

/// A function in the call graph. An indirect call goes to a node that uses
/// nothing, and calls each function whose address is taken.
struct CallNode {
  MyGPUDescriptor Own = {};
  SmallVector<const CallNode *, 4> Callees;
};

/// Gathers each field of a descriptor over the call graph, by the field's rule.
/// Without recursion, all kernels together take time in proportion to the
/// graph.
class ResourceGatherer {
public:
  /// A launcher's descriptor, except that the linker's fields are still set.
  MyGPUDescriptor describe(const CallNode &Kernel, unsigned DynamicStackBytes,
                           const Processor &CPU);

private:
  struct Total {
    MyGPUDescriptor Fields = {};
    bool Recurses = false;
    /// The most regions that any one function opens on the mask stack.
    uint32_t RegionsPerFrame = 0;

    void addCallee(const Total &Callee, const MyGPUDescriptor &Own);
  };

  Total gather(const CallNode &Root);

  /// Those that hold for any caller, since they reach no cycle.
  DenseMap<const CallNode *, Total> Exact;
};

void clearLinkerFields(MyGPUDescriptor &Descriptor);

struct SharedVariable {
  uint64_t Size;
  Align Alignment;
  /// Those that can reach it, by number.
  SmallVector<unsigned, 2> Kernels;
  uint64_t Offset = 0;
};

/// Gives each variable one offset for all kernels, so that a function that
/// several of them call can name it. Variables that no kernel uses together may
/// overlap. \p Ends has the bytes that each kernel has taken, before and after.
void placeSharedVariables(MutableArrayRef<SharedVariable> Variables,
                          MutableArrayRef<uint64_t> Ends);

/// Moves \p End, of a kernel's static shared memory, to where the launch's own
/// can start with \p Alignment. False if arguments would come between the two.
bool alignLaunchSharedMemory(uint64_t &End, Align Alignment,
                             ArrayRef<MyGPUArgument> Arguments);

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUKERNELRESOURCES_H
