//===-- Control.h - What branches and barriers do -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_CONTROL_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_CONTROL_H

#include "../Executor.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Suffixes.h"

namespace mygpu::sim::semantics {

inline const Operand &firstSource(const Executor &X) {
  return X.instruction().Sources[0];
}

inline void nop(Executor &) {}
inline void exit(Executor &X) { X.retire(); }
inline void trap(Executor &X) {
  X.fault(firstLane(X.active()), "the kernel trapped");
}

inline void bra(Executor &X) {
  X.jump(X.instruction().Address + X.instruction().Sources[0].Value);
}

inline void ret(Executor &X) {
  if (!X.checkGuard("a return"))
    return;
  X.jump(firstSource(X));
  X.warp().Calls.leave(X.active());
}

inline void link(Executor &X) {
  X.writeResult(X.instruction().Address + llvm::MyGPU::InstructionBytes);
  X.warp().Calls.enter({&X.instruction(), X.active()});
}

inline void call(Executor &X) {
  if (!X.checkGuard("a call"))
    return;
  bra(X);
  link(X);
}

inline void callIndirect(Executor &X) {
  if (!X.checkGuard("a call"))
    return;
  X.jump(firstSource(X));
  link(X);
}

inline void bssy(Executor &X) { X.writeResult(X.lastStep().Running); }
inline void bsync(Executor &X) { X.waitForLanes(Waiter::Join, firstSource(X)); }

struct Push;
struct Pop;

template <typename Mode> void mask(Executor &X) {
  if constexpr (std::is_same_v<Mode, Push>)
    X.openRegion();
  else
    X.closeRegion();
}

inline U32 bmov(U32 A) { return A; }
inline U32 bmovGet(U32 A) { return A; }
inline U32 bmovSet(U32 A) { return A; }

struct Sync;
struct Count;

template <typename Mode> void bar(Executor &X) {
  X.waitForBlock(std::is_same_v<Mode, Count>
                     ? X.readPredicate(X.instruction().Sources[0])
                     : 0);
}

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_CONTROL_H
