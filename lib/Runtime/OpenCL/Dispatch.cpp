//===-- Dispatch.cpp - The table that the loader calls through ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The loader calls an entry without looking, so those of later versions and of
/// extensions are filled too, with functions that refuse.
///
//===----------------------------------------------------------------------===//

#include "Object.h"

using namespace mygpu::opencl;

template <typename Result, typename... Parameters>
static Result unsupported(Parameters... Arguments) {
  if constexpr (std::is_same_v<Result, cl_int>) {
    return CL_INVALID_OPERATION;
  } else if constexpr (!std::is_void_v<Result>) {
    auto Last = std::get<sizeof...(Arguments) - 1>(std::tie(Arguments...));
    if constexpr (std::is_same_v<decltype(Last), cl_int *>)
      refuse(Last, CL_INVALID_OPERATION);
    return nullptr;
  }
}

static constexpr cl_icd_dispatch makeTable() {
  cl_icd_dispatch Table = {};
#define IMPLEMENTED(Name) Table.cl##Name = cl##Name;
#define UNSUPPORTED(Name) Table.cl##Name = unsupported;
#include "Functions.def"
  return Table;
}

constexpr cl_icd_dispatch mygpu::opencl::DispatchTable = makeTable();
