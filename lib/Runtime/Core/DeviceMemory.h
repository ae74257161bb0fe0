//===-- DeviceMemory.h - What the host can do to device memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_DEVICEMEMORY_H
#define MYGPU_LIB_RUNTIME_CORE_DEVICEMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mygpu::runtime {

/// The part of a device that is needed to set up a module's variables.
class DeviceMemory {
public:
  virtual ~DeviceMemory() = default;

  /// Lets kernels reach \p Bytes at their host address.
  virtual llvm::Error map(llvm::MutableArrayRef<uint8_t> Bytes) = 0;
  /// The same for printf's log, which is vast and nearly empty.
  virtual llvm::Error mapLog(llvm::MutableArrayRef<uint8_t> Bytes) {
    return map(Bytes);
  }
  virtual llvm::Error write(uint64_t Address,
                            llvm::ArrayRef<uint8_t> Bytes) = 0;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_DEVICEMEMORY_H
