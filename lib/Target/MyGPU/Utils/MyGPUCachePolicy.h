//===-- MyGPUCachePolicy.h - How an access asks to be cached --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A load or a store states its policy in metadata. No instruction of ours
/// depends on that, but a vendor's may. So code generation merges accesses only
/// if they have the same policy, and gives it to whatever replaces them.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUCACHEPOLICY_H
#define MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUCACHEPOLICY_H

#include "llvm/IR/Instructions.h"
#include <array>

namespace llvm::MyGPU {

/// The kinds of metadata that make up a policy. A new kind goes here, and
/// getTargetMMOFlags turns it into a flag that patterns can test.
inline constexpr StringLiteral CachePolicyKinds[] = {"nontemporal"};

/// Metadata that keeps an access from LLVM's vectorizer for a while.
inline constexpr StringLiteral HeldApartKind = "mygpu.held.apart";

class CachePolicy {
public:
  CachePolicy() = default;
  explicit CachePolicy(const Instruction &Access) {
    for (auto [Node, Kind] : zip_equal(Nodes, CachePolicyKinds))
      Node = Access.getMetadata(Kind);
  }

  /// False for a plain access.
  explicit operator bool() const { return *this != CachePolicy(); }
  bool operator==(const CachePolicy &Other) const {
    return Nodes == Other.Nodes;
  }
  bool operator!=(const CachePolicy &Other) const { return !(*this == Other); }

  template <typename T> T *applyTo(T *Access) const {
    for (auto [Node, Kind] : zip_equal(Nodes, CachePolicyKinds))
      Access->setMetadata(Kind, Node);
    return Access;
  }

private:
  std::array<MDNode *, std::size(CachePolicyKinds)> Nodes = {};
};

/// Whether \p I has a policy, and is an access that LLVM feels free to merge.
inline bool couldLosePolicy(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic() &&
         CachePolicy(I);
}

/// Whether LLVM's vectorizer may merge \p Access with any of its neighbours.
inline bool mergesFreely(const Instruction &Access) {
  return !CachePolicy(Access) && !Access.getMetadata(HeldApartKind);
}

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUCACHEPOLICY_H
