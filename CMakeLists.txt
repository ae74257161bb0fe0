cmake_minimum_required(VERSION 3.25)
project(MyGPU VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A SIMT backend for the stock LLVM, with a simulator")

include(CMakeDependentOption)
option(MYGPU_PLUGIN_ONLY "Build libMyGPU.so and nothing else" OFF)
cmake_dependent_option(MYGPU_INCLUDE_TESTS "Build the tests"
  ${PROJECT_IS_TOP_LEVEL} "NOT MYGPU_PLUGIN_ONLY" OFF)
cmake_dependent_option(MYGPU_INSTALL
  "Build and install all of MyGPU with this project" OFF
  "NOT PROJECT_IS_TOP_LEVEL" ON)

# A project that fetches this one builds only the targets that it depends on.
if(NOT MYGPU_INSTALL)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME mygpu)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(MyGPULLVM)
include(MyGPUOptions)
include(MyGPUTargets)

if(MYGPU_PLUGIN_ONLY)
  add_subdirectory(lib/Target/MyGPU)
  add_subdirectory(lib/Device)
  add_subdirectory(lib/PTX)
  add_subdirectory(lib/Support EXCLUDE_FROM_ALL)
  add_subdirectory(tools/llc-mygpu EXCLUDE_FROM_ALL)
  add_subdirectory(tools/mygpu-tame-libclc)
  add_subdirectory(tools/mygpu-tblgen)
else()
  add_subdirectory(lib)
  add_subdirectory(tools)
  add_subdirectory(utils/dev/lit)
  include(MyGPUKernels)

  # What these look for only when they run. Clang has the plugin link built-ins,
  # and the driver links whole programs with the HIP runtime.
  add_dependencies(MyGPU MyGPUOpenCLLibrary)
  add_dependencies(MyGPU::mygpu-cc MyGPUHIP llc-mygpu)
  add_dependencies(MyGPU::mygpu-run mygpu-cc)
endif()

if(MYGPU_INCLUDE_TESTS)
  add_subdirectory(test)
  add_subdirectory(unittests)
endif()

include(MyGPUInstall)
if(PROJECT_IS_TOP_LEVEL)
  include(MyGPUPackage)
endif()
