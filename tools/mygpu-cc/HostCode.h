//===-- HostCode.h - Mends clang's IR for the host ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_CC_HOSTCODE_H
#define MYGPU_TOOLS_MYGPU_CC_HOSTCODE_H

#include "llvm/Support/Error.h"

namespace mygpu {

/// Makes the textual IR at \p Path register its device code as our runtime
/// needs.
llvm::Error mendHostCode(llvm::StringRef Path);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_CC_HOSTCODE_H
