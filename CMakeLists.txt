cmake_minimum_required(VERSION 3.25)
project(MyGPU VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A SIMT backend for the stock LLVM, with a simulator")

option(MYGPU_INCLUDE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake ${LLVM_CMAKE_DIR})
include(MyGPUOptions)
include(MyGPUTargets)

add_subdirectory(lib)
add_subdirectory(tools)
include(MyGPUInstall)
if(MYGPU_INCLUDE_TESTS)
  add_subdirectory(test)
  add_subdirectory(unittests)
endif()
