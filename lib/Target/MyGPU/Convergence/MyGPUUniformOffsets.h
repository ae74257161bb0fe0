//===-- MyGPUUniformOffsets.h - Add an address's uniform part free --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUUNIFORMOFFSETS_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUUNIFORMOFFSETS_H

namespace llvm {

class BitVector;
class MachineFunction;
class MachineLoopInfo;

namespace MyGPU {

/// Where an address is a per-thread value plus a uniform one, lets the access
/// add them. Writes uniform registers in no block that \p Diverged lists, and
/// takes at most \p RegistersLeft more of them.
bool foldUniformOffsets(MachineFunction &MF, const MachineLoopInfo &Loops,
                        const BitVector &Diverged, unsigned RegistersLeft);

} // namespace MyGPU
} // namespace llvm

#endif
