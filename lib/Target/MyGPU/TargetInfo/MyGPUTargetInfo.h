//===-- MyGPUTargetInfo.h - MyGPU's entry in the target registry ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_TARGETINFO_MYGPUTARGETINFO_H
#define MYGPU_LIB_TARGET_MYGPU_TARGETINFO_MYGPUTARGETINFO_H

namespace llvm {

class Target;
class Triple;

Target &getTheMyGPUTarget();

namespace MyGPU {

/// Ends the process with a message if \p TT reached this target only because
/// the registry compares nothing but architectures.
void refuseForeignTriple(const Triple &TT);

} // namespace MyGPU
} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_TARGETINFO_MYGPUTARGETINFO_H
