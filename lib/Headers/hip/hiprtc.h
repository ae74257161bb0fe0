//===-- hiprtc.h - Compile device code as a program runs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_HIPRTC_H
#define MYGPU_HIP_HIPRTC_H

#pragma GCC system_header

#include <stddef.h>

typedef enum hiprtcResult {
#define __MYGPU_RESULT(Name) Name,
#include "../internal/mygpu_rtc_results.def"
} hiprtcResult;

typedef struct _hiprtcProgram *hiprtcProgram;

#ifdef __cplusplus
extern "C" {
#endif

const char *hiprtcGetErrorString(hiprtcResult);
hiprtcResult hiprtcVersion(int *__major, int *__minor);

hiprtcResult hiprtcCreateProgram(hiprtcProgram *, const char *__source,
                                 const char *__name, int __headers,
                                 const char *const *__texts,
                                 const char *const *__names);
hiprtcResult hiprtcDestroyProgram(hiprtcProgram *);
hiprtcResult hiprtcAddNameExpression(hiprtcProgram, const char *);
hiprtcResult hiprtcCompileProgram(hiprtcProgram, int __count,
                                  const char *const *__options);

hiprtcResult hiprtcGetLoweredName(hiprtcProgram, const char *__expression,
                                  const char **);
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram, size_t *);
hiprtcResult hiprtcGetProgramLog(hiprtcProgram, char *);
hiprtcResult hiprtcGetCodeSize(hiprtcProgram, size_t *);
hiprtcResult hiprtcGetCode(hiprtcProgram, char *);

#ifdef __cplusplus
}
#endif

#endif // MYGPU_HIP_HIPRTC_H
