// A rule for make needs only the preprocessor, and has the headers of both sides.
//
// RUN: rm -rf %t && mkdir %t && touch %t/host.h %t/device.h
// RUN: mygpu-cc -MM -I %t %s | FileCheck %s
// CHECK-DAG: host.h
// CHECK-DAG: device.h

#ifdef __CUDA_ARCH__
#include "device.h"
#else
#include "host.h"
#endif

int value = not_generated_yet;
