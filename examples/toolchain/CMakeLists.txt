# A tiny toolchain, which links LLVM itself.
#
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#   build/toolchain 'x x * 1 +'

cmake_minimum_required(VERSION 3.25)
project(Toolchain LANGUAGES C CXX)

find_package(MyGPU 0.1 REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${MyGPU_LLVM_DIR})

add_executable(toolchain toolchain.cpp)
target_compile_features(toolchain PRIVATE cxx_std_17)
# NDEBUG changes the layout of LLVM's classes, so it follows the library.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(toolchain PRIVATE NDEBUG)
endif()
target_include_directories(toolchain SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(toolchain PRIVATE MyGPU::Kit LLVM)
