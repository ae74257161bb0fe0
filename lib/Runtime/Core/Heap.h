//===-- Heap.h - The memory of kernels' malloc ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_HEAP_H
#define MYGPU_LIB_RUNTIME_CORE_HEAP_H

#include "llvm/Support/Error.h"
#include <memory>
#include <mutex>

namespace mygpu::runtime {

class Allocation;
class GPU;

/// All modules of a device share it. It takes no memory until a kernel may use
/// it. Any thread may call any method.
class Heap {
public:
  explicit Heap(GPU &Device);

  uint64_t size() const;
  /// Returns false if the heap is in use, or the device is too small.
  bool resize(uint64_t NewBytes);
  /// Frees it, and restores the default size. No kernel may be running.
  void reset();

  /// Points a module's variable, which is at \p Address, to the heap.
  llvm::Error attach(uint64_t Address);

private:
  GPU &Device;
  mutable std::mutex Mutex;
  uint64_t Bytes;
  std::shared_ptr<const Allocation> Memory;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_HEAP_H
