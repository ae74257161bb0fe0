//===-- OpenCLFixture.h - A context and a queue for each test -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_UNITTESTS_RUNTIME_OPENCLFIXTURE_H
#define MYGPU_UNITTESTS_RUNTIME_OPENCLFIXTURE_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include "gtest/gtest.h"
#include <CL/cl.h>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

/// The last three arguments of a command that has nothing to do with events.
#define NO_EVENTS 0, nullptr, nullptr
#define EXPECT_OK(Call) EXPECT_EQ(Call, CL_SUCCESS)

using Size3 = std::array<size_t, 3>;

class OpenCLFixture : public testing::Test {
protected:
  void SetUp() override {
    setenv("OCL_ICD_VENDORS", VENDORS_PATH, /*replace=*/true);
    setenv("MYGPU_CACHE", "", /*replace=*/true);
    ASSERT_EQ(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_GPU, 1, &Device, nullptr),
              CL_SUCCESS);
    auto Note = [](const char *Text, const void *, size_t, void *All) {
      *static_cast<std::string *>(All) += Text;
    };
    Context = clCreateContext(nullptr, 1, &Device, Note, &Messages, &Code);
    Queue = clCreateCommandQueue(Context, Device, 0, &Code);
    ASSERT_EQ(Code, CL_SUCCESS);
  }

  void TearDown() override {
    EXPECT_OK(clFinish(Queue));
    EXPECT_OK(clReleaseCommandQueue(Queue));
    EXPECT_OK(clReleaseContext(Context));
  }

  cl_program programOf(const char *Source) {
    return clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
  }

  static cl_int build(cl_program Program, const char *Options = nullptr) {
    return clBuildProgram(Program, 0, nullptr, Options, nullptr, nullptr);
  }

  std::string logOf(cl_program Program) {
    std::array<char, 4096> Log = {};
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, Log.size(),
                          Log.data(), nullptr);
    return Log.data();
  }

  /// The source's kernel is named k.
  cl_kernel kernelOf(const char *Source, const char *Options = nullptr) {
    cl_program Program = programOf(Source);
    EXPECT_OK(build(Program, Options)) << logOf(Program);
    cl_kernel Kernel = clCreateKernel(Program, "k", nullptr);
    EXPECT_OK(clReleaseProgram(Program));
    return Kernel;
  }

  template <typename Range> cl_mem bufferOf(Range Values) {
    return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR,
                          Values.size() * sizeof(Values[0]), Values.data(),
                          nullptr);
  }

  template <typename T> T read(cl_mem Buffer) {
    T Value = {};
    EXPECT_OK(clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0, sizeof(T), &Value,
                                  NO_EVENTS));
    return Value;
  }

  static cl_int setBuffer(cl_kernel Kernel, cl_uint Index, cl_mem Buffer) {
    return clSetKernelArg(Kernel, Index, sizeof(cl_mem),
                          static_cast<void *>(&Buffer));
  }

  /// Runs one work-item on an int that starts as zero, and returns that.
  int resultOf(cl_kernel Kernel) {
    cl_mem Buffer = bufferOf(std::vector{0});
    EXPECT_OK(setBuffer(Kernel, 0, Buffer));
    EXPECT_OK(clEnqueueTask(Queue, Kernel, NO_EVENTS));
    return read<int>(Buffer);
  }

  static cl_int statusOf(cl_event Event) {
    cl_int Status = 0;
    EXPECT_OK(clGetEventInfo(Event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                             sizeof(Status), &Status, nullptr));
    return Status;
  }

  cl_device_id Device = nullptr;
  cl_context Context = nullptr;
  cl_command_queue Queue = nullptr;
  cl_int Code = CL_SUCCESS;
  /// All that the context's callback has been told.
  std::string Messages;
};

#endif // MYGPU_UNITTESTS_RUNTIME_OPENCLFIXTURE_H
