//===-- ProcAddress.cpp - Find the driver API's functions by name ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// DriverNames.ld gives each function the names that NVIDIA's library has for
/// it, so the dynamic loader's table is the only one.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "llvm/ADT/StringSwitch.h"
#include <dlfcn.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::hip;

static void *findExport(const Twine &Name) {
  // By default, NVIDIA's library could answer instead.
  static void *const Library = [] {
    Dl_info Own;
    dladdr(reinterpret_cast<void *>(&findExport), &Own);
    return dlopen(Own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  return dlsym(Library, Name.str().c_str());
}

/// What ends the name of the form that programs for \p Version call. Other
/// functions with a "_v2" have had the same parameters since CUDA 3.2.
static StringRef getFormSuffix(StringRef Name, int Version) {
  if (Name == "cuGetProcAddress")
    return Version >= 12000 ? "_v2" : "";
  if (Name == "cuCtxCreate" && Version >= 11040)
    return "_v3";
  return findExport(Name + "_v2") ? "_v2" : "";
}

static CUdriverProcAddressQueryResult find(StringRef Name, int Version,
                                           bool WantsPerThread, void *&Found) {
  const bool IsOfDriver = Name.starts_with("cu") && !Name.starts_with("cuda") &&
                          !Name.contains('_');
  if (!IsOfDriver || !findExport(Name))
    return CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  const std::string Form = (Name + getFormSuffix(Name, Version)).str();
  // The first forms took addresses of 32 bits.
  if (Version < 3020 && Form != Name)
    return CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
  for (StringRef Stream : {"_ptds", "_ptsz", ""})
    if ((WantsPerThread || Stream.empty()) && !Found)
      Found = findExport(Form + Stream);
  return CU_GET_PROC_ADDRESS_SUCCESS;
}

extern "C" {

/// As documented, a function that is missing gives null, and is no error.
hipError_t cuGetProcAddress_v2(const char *Name, void **Found, int Version,
                               uint64_t Flags,
                               CUdriverProcAddressQueryResult *Status) {
  if (!Name || give(Found, nullptr) || Version > __MYGPU_CUDA_VERSION ||
      Flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
    return hipErrorInvalidValue;
  give(Status,
       find(Name, Version,
            Flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, *Found));
  return hipSuccess;
}

hipError_t cuGetProcAddress(const char *Name, void **Found, int Version,
                            uint64_t Flags) {
  hipError_t E = cuGetProcAddress_v2(Name, Found, Version, Flags, nullptr);
  return E ? E : require(*Found, hipErrorNotFound);
}

/// It stands for each function that clients expect to exist, but we lack.
hipError_t cuMyGPULacks() { return hipErrorNotSupported; }

} // extern "C"
