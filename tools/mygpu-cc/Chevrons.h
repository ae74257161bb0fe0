//===-- Chevrons.h - Finds launches in a source ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_CHEVRONS_H
#define MYGPU_TOOLS_MYGPU_CC_CHEVRONS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace mygpu {

/// Whether a token of \p Text opens a launch.
bool hasLaunch(const std::string &Text);

/// Editors turn `<<<` into `<< <`, which nvcc accepts and clang does not. Gives
/// \p Text with those joined and all else in its column, if it has any.
std::optional<std::string> joinChevrons(const std::string &Text);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_CHEVRONS_H
