//===-- JSONReport.h - A launch's figures, as data ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_REPORT_JSONREPORT_H
#define MYGPU_LIB_SIMULATOR_REPORT_JSONREPORT_H

#include "mygpu/Report.h"
#include "llvm/Support/JSON.h"

namespace mygpu::sim {

/// Replaces any bytes that are not UTF-8.
llvm::json::Value toJSONString(llvm::StringRef Text);

llvm::json::Object toJSONReport(const LaunchRecord &Launch);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_REPORT_JSONREPORT_H
