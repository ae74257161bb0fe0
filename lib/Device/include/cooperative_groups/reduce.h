//===-- reduce.h - Part of cooperative_groups.h ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_COOPERATIVE_GROUPS_REDUCE_H
#define MYGPU_COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups.h>

#endif // MYGPU_COOPERATIVE_GROUPS_REDUCE_H
