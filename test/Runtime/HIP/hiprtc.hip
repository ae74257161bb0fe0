// hiprtc compiles for the device that the program finds.

// RUN: mygpu-cc -xc++ -I %S/Inputs %s -lhiprtc -o %t
// RUN: env MYGPU_PROCESSOR=mg16 %t | FileCheck %s

#include "expect.h"
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <string>
#include <vector>

static hiprtcResult compile(hiprtcProgram program, std::vector<const char *> options) {
  hiprtcResult result = hiprtcCompileProgram(program, options.size(), options.data());
  size_t size;
  OK(hiprtcGetProgramLogSize(program, &size));
  std::string log(size, '?');
  OK(hiprtcGetProgramLog(program, log.data()));
  printf("%s%s\n", log.c_str(), hiprtcGetErrorString(result));
  return result;
}

int main() {
  const char *source = "#include <one.h>\n"
                       "namespace n { static __device__ int total; }\n"
                       "template <int N> __global__ void add() { n::total = N + ONE + TWO + warpSize; }";
  const char *header = "#define ONE 1", *name = "one.h", *kernel, *variable;
  hiprtcProgram program;
  EQUAL(hiprtcCreateProgram(&program, source, "add.hip", 1, &header, nullptr), 3);
  OK(hiprtcCreateProgram(&program, source, "add.hip", 1, &header, &name));
  OK(hiprtcAddNameExpression(program, "add<100>"));
  OK(hiprtcAddNameExpression(program, "&n::total"));
  EQUAL(hiprtcGetLoweredName(program, "add<100>", &kernel), 9);

  // CHECK: add.hip: error: hiprtc does not take '-c'
  // CHECK-NEXT: HIPRTC_ERROR_INVALID_OPTION
  compile(program, {"-c"});
  // CHECK: add.hip:3:{{.*}} undeclared identifier 'TWO'
  // CHECK: HIPRTC_ERROR_COMPILATION
  compile(program, {});
  OK(compile(program, {"-DTWO=2", "--gpu-architecture=gfx90a", "--std=c++17", "-O2"}));
  OK(hiprtcGetLoweredName(program, "add<100>", &kernel));
  OK(hiprtcGetLoweredName(program, "&n::total", &variable));
  EQUAL(hiprtcGetLoweredName(program, "add<1>", &kernel), 10);
  EQUAL(hiprtcAddNameExpression(program, "add<1>"), 8);

  size_t size;
  OK(hiprtcGetCodeSize(program, &size));
  std::vector<char> code(size);
  OK(hiprtcGetCode(program, code.data()));
  hipModule_t module;
  hipFunction_t add;
  hipDeviceptr_t address;
  int total;
  OK(hipModuleLoadData(&module, code.data()));
  OK(hipModuleGetFunction(&add, module, kernel));
  OK(hipModuleGetGlobal(&address, nullptr, module, variable));
  OK(hipModuleLaunchKernel(add, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, nullptr));
  OK(hipMemcpyDtoH(&total, address, sizeof(total)));
  EQUAL(total, 119);
  OK(hiprtcDestroyProgram(&program));
  EQUAL(hiprtcGetCodeSize(program, &size), 4);

  // CHECK: program: error: '0' is not the address of a kernel or a variable
  OK(hiprtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr));
  OK(hiprtcAddNameExpression(program, "0"));
  EQUAL(compile(program, {}), 10);
}
