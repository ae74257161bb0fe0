//===-- DeviceInputs.h - Read the files that device code is made of -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_DEVICEINPUTS_H
#define MYGPU_LIB_DRIVER_DEVICEINPUTS_H

#include "Invocation.h"

namespace mygpu {

/// Replaces each -l by the archive that it finds in the folders of -L.
llvm::Error findDeviceArchives(std::vector<InputFile> &Files);

llvm::Expected<std::vector<Input>>
readDeviceInputs(llvm::ArrayRef<InputFile> Files);

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_DEVICEINPUTS_H
