# A project that compiles a kernel in its build, and runs it from C.
#
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX      with MyGPU installed
#   cmake -B build -DMYGPU_REPOSITORY=URL          or fetched with git
#   cmake --build build && build/saxpy build/kernels.mgo

cmake_minimum_required(VERSION 3.25)
project(Saxpy LANGUAGES C)

if(MYGPU_REPOSITORY)
  set(MYGPU_REVISION main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(MyGPU
    GIT_REPOSITORY ${MYGPU_REPOSITORY} GIT_TAG ${MYGPU_REVISION})
  FetchContent_MakeAvailable(MyGPU)
else()
  find_package(MyGPU 0.1 REQUIRED)
endif()

mygpu_add_kernels(kernels SOURCES saxpy.cl OPTIONS -O3 -Wall)

add_executable(saxpy saxpy.c)
target_link_libraries(saxpy PRIVATE MyGPU::Kit)
