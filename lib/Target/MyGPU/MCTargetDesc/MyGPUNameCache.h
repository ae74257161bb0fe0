//===-- MyGPUNameCache.h - What has been worked out from a name -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUNAMECACHE_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUNAMECACHE_H

#include "llvm/ADT/StringRef.h"
#include <atomic>

namespace llvm::MyGPU {

/// Keeps, for the life of the process, objects that depend on nothing but their
/// names. It has no lock, which a fork could leave held. So two threads may
/// each add an object for one name, and either will do.
template <typename T> class NameCache {
public:
  const T *find(StringRef Name) const {
    for (const Entry *E = Newest; E; E = E->Older)
      if (E->Name == Name)
        return &E->Value;
    return nullptr;
  }

  /// \p Fill takes the object where it will stay, and a lasting copy of \p
  /// Name.
  template <typename Function> const T &get(StringRef Name, Function Fill) {
    if (const T *Known = find(Name))
      return *Known;
    auto *New = new Entry{Name.str(), T(), Newest};
    Fill(New->Value, StringRef(New->Name));
    while (!Newest.compare_exchange_weak(New->Older, New))
      ;
    return New->Value;
  }

private:
  struct Entry {
    std::string Name;
    T Value;
    const Entry *Older;
  };

  std::atomic<const Entry *> Newest = nullptr;
};

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUNAMECACHE_H
