//===-- ProfileOutput.h - A profile as text and as JSON -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_PROFILEOUTPUT_H
#define MYGPU_TOOLS_MYGPU_RUN_PROFILEOUTPUT_H

#include "mygpu/Profile.h"
#include "llvm/Support/JSON.h"

namespace mygpu {

/// Which instructions the text shows.
enum class Listing : uint8_t { Hottest, All };

void printProfile(llvm::raw_ostream &OS, const Profile &Breakdown,
                  Listing Shown);

llvm::json::Value toJSON(const Profile &Breakdown);

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_PROFILEOUTPUT_H
