//===-- Boundary.h - What each function of the C API checks ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_KIT_BOUNDARY_H
#define MYGPU_LIB_KIT_BOUNDARY_H

#include "mygpu-c/Kit.h"
#include "mygpu/CodeObject.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>

struct MyGPUOpaqueObject {
  mygpu::CodeObject Object;
  std::string Processor;
  std::vector<MyGPUKernel> Kernels;
  std::vector<std::vector<const MyGPUArgument *>> Arguments;
};

namespace mygpu::capi {

/// These set the thread's last error, and return \p Status.
MyGPUStatus fail(MyGPUStatus Status, const llvm::Twine &Message);
MyGPUStatus fail(MyGPUStatus Status, llvm::Error E);

#define MYGPU_REQUIRE(Condition)                                               \
  do {                                                                         \
    if (!(Condition))                                                          \
      return fail(MyGPUInvalidCall,                                            \
                  llvm::Twine(__func__) + " requires " #Condition);            \
  } while (false)

/// The size of each struct in version 1, which no caller's is below.
template <class T> inline constexpr size_t FirstSize = 0;
template <> inline constexpr size_t FirstSize<MyGPUInput> = 32;
template <> inline constexpr size_t FirstSize<MyGPUCompileOptions> = 48;
template <> inline constexpr size_t FirstSize<MyGPUValue> = 24;
template <> inline constexpr size_t FirstSize<MyGPULaunchOptions> = 56;
template <> inline constexpr size_t FirstSize<MyGPULaunchReport> = 32;

/// It is no struct's size, but catches one that was never set.
inline constexpr size_t MaxStructSize = 4096;

template <class T> bool hasValidStructSize(const T *Given) {
  static_assert(FirstSize<T> != 0 && FirstSize<T> <= sizeof(T));
  return Given->StructSize >= FirstSize<T> &&
         Given->StructSize <= MaxStructSize &&
         Given->StructSize % alignof(T) == 0;
}

/// Copies the struct at \p Given, from a caller of any version, and steps past
/// it. Fails if the caller has set a field that this version does not know.
template <class T> bool readStruct(const T *&Given, T &Copy) {
  if (!Given || !hasValidStructSize(Given))
    return false;
  llvm::ArrayRef Bytes(reinterpret_cast<const char *>(Given),
                       Given->StructSize);
  size_t Known = std::min(Bytes.size(), sizeof Copy);
  Copy = {};
  std::memcpy(&Copy, Given, Known);
  Given = reinterpret_cast<const T *>(Bytes.end());
  return llvm::all_of(Bytes.drop_front(Known), [](char C) { return C == 0; });
}

inline MyGPUStatus failToRead(llvm::StringRef Struct) {
  return fail(MyGPUInvalidCall,
              "a " + Struct +
                  " is missing, has the wrong StructSize, or sets "
                  "a field of a later version");
}

/// Fills as much of \p Given as the caller's version has.
template <class T> void writeStruct(T *Given, T Value) {
  size_t Size = Value.StructSize = Given->StructSize;
  std::memset(Given, 0, Size);
  std::memcpy(Given, &Value, std::min(Size, sizeof Value));
}

} // namespace mygpu::capi

#endif // MYGPU_LIB_KIT_BOUNDARY_H
