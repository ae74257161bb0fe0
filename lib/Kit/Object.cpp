//===-- Object.cpp - The C API's code objects -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capi;

MyGPUStatus MyGPUReadObject(const void *Data, size_t Size,
                            MyGPUObjectRef *Result) {
  MYGPU_REQUIRE(Result != nullptr);
  *Result = nullptr;
  MYGPU_REQUIRE(Data || !Size);
  // The copy is aligned, as the ELF reader needs.
  Expected<CodeObject> Read = CodeObject::read(*MemoryBuffer::getMemBufferCopy(
      StringRef(static_cast<const char *>(Data), Size), "code object"));
  if (!Read)
    return fail(MyGPUInvalidObject, Read.takeError());

  auto *Kept = *Result = new MyGPUOpaqueObject{std::move(*Read)};
  Kept->Processor = Kept->Object.processor();
  for (const Kernel &Entry : Kept->Object.kernels()) {
    auto &Arguments = Kept->Arguments.emplace_back();
    append_range(Arguments, make_pointer_range(Entry.Arguments));
    Kept->Kernels.push_back(
        {sizeof(MyGPUKernel), static_cast<uint32_t>(Arguments.size()),
         Entry.Name.c_str(), &Entry.Descriptor, Arguments.data()});
  }
  return MyGPUSuccess;
}

void MyGPUDisposeObject(MyGPUObjectRef Object) { delete Object; }

const char *MyGPUGetObjectProcessor(MyGPUObjectRef Object) {
  return Object ? Object->Processor.c_str() : "";
}

const MyGPUKernel *MyGPUGetKernel(MyGPUObjectRef Object, size_t Index) {
  return Object && Index < Object->Kernels.size() ? &Object->Kernels[Index]
                                                  : nullptr;
}
