# A project that fetches the checkout in SOURCE. Each of its targets uses one of
# MyGPU's, and none is built by default.

cmake_minimum_required(VERSION 3.25)
project(Fetching LANGUAGES C)

include(FetchContent)
FetchContent_Declare(MyGPU SOURCE_DIR ${SOURCE})
FetchContent_MakeAvailable(MyGPU)

set(examples ${SOURCE}/examples)
add_custom_target(uses-plugin
  COMMAND llc-22 -load-pass-plugin=$<TARGET_FILE:MyGPU::Plugin> ${examples}/saxpy.ll -o saxpy.s)
add_custom_target(uses-llc COMMAND MyGPU::llc-mygpu ${examples}/saxpy.ll -o saxpy.s)
add_custom_target(uses-run COMMAND MyGPU::mygpu-run --help)
add_custom_target(uses-cc
  COMMAND MyGPU::mygpu-cc ${examples}/hip/reduction.hip -o reduction
  COMMAND ./reduction)
mygpu_add_kernels(uses-kernels SOURCES ${examples}/matmul.cl EXCLUDE_FROM_ALL)
add_executable(uses-kit EXCLUDE_FROM_ALL ${examples}/cmake-project/saxpy.c)
target_link_libraries(uses-kit PRIVATE MyGPU::Kit)
