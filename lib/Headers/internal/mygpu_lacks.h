//===-- mygpu_lacks.h - Names that fail with a reason ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LACKS_H
#define MYGPU_LACKS_H

#if __has_attribute(unavailable)
#define __MYGPU_LACKS(What) __attribute__((unavailable("MyGPU has no " What)))
#else
#define __MYGPU_LACKS(What) __attribute__((deprecated("MyGPU has no " What)))
#endif

#define __MYGPU_NO_TYPE(Name, What)                                            \
  typedef unsigned long long Name __MYGPU_LACKS(What);
#define __MYGPU_NO_STRUCT(Name, What)                                          \
  struct __MYGPU_LACKS(What) Name {};
#define __MYGPU_NO_VALUE(Name, What) extern const int Name __MYGPU_LACKS(What);
#ifdef __cplusplus
#define __MYGPU_NO_CALL(Name, What)                                            \
  extern "C++" int Name(...) __MYGPU_LACKS(What);
/// A template may call this one, as long as it is not instantiated.
#define __MYGPU_NO_INSTANCE(Result, Name, What)                                \
  extern "C++" template <class _Tp = void, class... _Args>                     \
  Result Name(_Args...) {                                                      \
    static_assert(!sizeof(_Tp *), "MyGPU has no " What);                       \
    return Result();                                                           \
  }
#else
#define __MYGPU_NO_CALL(Name, What) int Name() __MYGPU_LACKS(What);
#endif

#endif // MYGPU_LACKS_H
