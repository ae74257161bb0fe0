//===-- MyGPUOrders.h - Ways to order a region ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUORDERS_H
#define MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUORDERS_H

#include "MyGPURegion.h"

namespace llvm::MyGPU {

/// The order that the region has now.
Order getPresentOrder(const Region &R);

/// An order that keeps few values live, whatever it costs in latency.
Order orderForPressure(const Region &R);

/// About how many registers the allocator will take for this order.
int countRegistersNeeded(const Region &R, const Order &Steps);

struct TimedOrder {
  Order Steps;
  /// How long one warp would take, alone on its sub-core.
  int Cycles = 0;
  /// Whether more registers would have changed anything.
  bool WasLimited = false;
};

/// How long one warp would take over this order, alone on its sub-core.
int countCycles(const Region &R, const Order &Steps);

/// Hides latency by moving instructions up from their place in \p Base. No move
/// takes the pressure anywhere above \p Limit.
TimedOrder orderForLatency(const Region &R, const Order &Base, Pressure Limit);

} // namespace llvm::MyGPU

#endif
