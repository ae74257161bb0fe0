//===-- Outsiders.h - Writers that the runtime does not run ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_OUTSIDERS_H
#define MYGPU_LIB_RUNTIME_CORE_OUTSIDERS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace mygpu::runtime {

/// Those of the whole process, whoever started them, if the system will say.
std::optional<unsigned> countThreads();

/// Whether another process or a signal's handler might write one of
/// \p HostBytes, while every thread of this process sleeps.
bool isOpenToOutsiders(llvm::ArrayRef<const uint8_t *> HostBytes);

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_OUTSIDERS_H
