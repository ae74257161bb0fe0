//===-- Core.cpp - The C API's version, target and errors -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "mygpu/Target.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capi;

static thread_local std::string LastError;

MyGPUStatus capi::fail(MyGPUStatus Status, const Twine &Message) {
  LastError = Message.str();
  return Status;
}

MyGPUStatus capi::fail(MyGPUStatus Status, Error E) {
  return fail(Status, toString(std::move(E)));
}

const char *MyGPUGetLastError() { return LastError.c_str(); }

uint32_t MyGPUGetAPIVersion() { return MYGPU_API_VERSION; }

const char *MyGPUGetProcessorName(size_t Index) {
  ArrayRef<MyGPU::Processor> All = MyGPU::getProcessors();
  return Index < All.size() ? All[Index].Name.data() : nullptr;
}

MyGPUStatus MyGPUApplyFigures(const char *Processor, const void *Data,
                              size_t Size, const char **Result) {
  MYGPU_REQUIRE(Result != nullptr);
  *Result = nullptr;
  MYGPU_REQUIRE(Data || !Size);
  Expected<const MyGPU::Processor &> Chosen = MyGPU::applyFigures(
      Processor, {StringRef(static_cast<const char *>(Data), Size), "figures"});
  if (!Chosen)
    return fail(MyGPURefused, Chosen.takeError());
  *Result = Chosen->Name.data();
  return MyGPUSuccess;
}

void MyGPURegisterTarget() { registerTarget(); }
