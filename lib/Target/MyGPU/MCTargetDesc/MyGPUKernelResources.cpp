//===-- MyGPUKernelResources.cpp - What a kernel needs in all -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUKernelResources.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUProcessor.h"

using namespace llvm;
using namespace llvm::MyGPU;

void ResourceGatherer::Total::addCallee(const Total &Callee,
                                        const MyGPUDescriptor &Own) {
  for (const DescriptorField &Field : getDescriptorFields()) {
    uint64_t Value = Field.Get(Callee.Fields);
    // Too much is still too much, and is refused with the limit.
    if (Field.Gather == Gathering::LongestChain)
      Value = std::min(Value + Field.Get(Own), maxUIntN(8 * Field.Size));
    else if (Field.Gather != Gathering::Greatest)
      continue;
    Field.Set(Fields, std::max(Value, Field.Get(Fields)));
  }
  Recurses |= Callee.Recurses;
  RegionsPerFrame = std::max(RegionsPerFrame, Callee.RegionsPerFrame);
}

/// Inside a cycle of calls a total is only of what has not been seen yet. The
/// root's still covers everything.
ResourceGatherer::Total ResourceGatherer::gather(const CallNode &Root) {
  struct Frame {
    const CallNode *Node;
    Total Sum;
    size_t NextCallee = 0;
  };
  SmallVector<Frame> Path;
  DenseMap<const CallNode *, Total> Partial;
  auto Enter = [&](const CallNode &Node) {
    Path.push_back({&Node, {Node.Own, false, Node.Own.MaskStackDepth}});
    Partial[&Node].Recurses = true;
  };
  for (Enter(Root);;) {
    auto &[Node, Sum, NextCallee] = Path.back();
    if (NextCallee == Node->Callees.size()) {
      if (Path.size() == 1)
        return Sum;
      (Sum.Recurses ? Partial : Exact)[Node] = Sum;
      Path.pop_back();
      continue;
    }
    const CallNode *Callee = Node->Callees[NextCallee];
    auto &Known = Exact.contains(Callee) ? Exact : Partial;
    if (auto Found = Known.find(Callee); Found != Known.end()) {
      Sum.addCallee(Found->second, Node->Own);
      ++NextCallee;
    } else {
      Enter(*Callee);
    }
  }
}

MyGPUDescriptor ResourceGatherer::describe(const CallNode &Kernel,
                                           unsigned DynamicStackBytes,
                                           const Processor &CPU) {
  auto [D, Recurses, RegionsPerFrame] = gather(Kernel);
  D.StackIsEstimate |= Recurses;
  if (D.StackIsEstimate)
    D.StackBytes = SaturatingAdd(D.StackBytes, DynamicStackBytes);
  // A launch may enlarge the stack, but each frame in a cycle takes some of it.
  if (Recurses)
    D.MaskStackDepth = SaturatingMultiplyAdd<uint32_t>(
        RegionsPerFrame, CPU.PrivateBytesPerThread / StackAlignment,
        D.MaskStackDepth);
  return D;
}

void MyGPU::clearLinkerFields(MyGPUDescriptor &Descriptor) {
  for (const DescriptorField &Field : getDescriptorFields())
    if (Field.IsForLinker)
      Field.Set(Descriptor, 0);
}

void MyGPU::placeSharedVariables(MutableArrayRef<SharedVariable> Variables,
                                 MutableArrayRef<uint64_t> Ends) {
  // Placing the most widely used first leaves the fewest holes, and then the
  // most aligned first the least padding.
  auto Order = to_vector(make_pointer_range(Variables));
  sort(Order, [](const SharedVariable *A, const SharedVariable *B) {
    return std::tuple(A->Kernels.size(), A->Alignment, B) >
           std::tuple(B->Kernels.size(), B->Alignment, A);
  });
  for (SharedVariable *V : Order) {
    for (unsigned Kernel : V->Kernels)
      V->Offset = std::max(V->Offset, alignTo(Ends[Kernel], V->Alignment));
    for (unsigned Kernel : V->Kernels)
      Ends[Kernel] = V->Offset + V->Size;
  }
}

bool MyGPU::alignLaunchSharedMemory(uint64_t &End, Align Alignment,
                                    ArrayRef<MyGPUArgument> Arguments) {
  // The launcher itself goes on to a multiple of the widest access.
  if (Alignment <= MaxAccessBytes)
    return true;
  End = alignTo(End, Alignment);
  return none_of(Arguments, [](const MyGPUArgument &A) {
    return A.Kind == MyGPUSharedArgument;
  });
}
