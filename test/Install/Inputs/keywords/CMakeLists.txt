cmake_minimum_required(VERSION 3.25)
project(Keywords LANGUAGES NONE)
find_package(MyGPU REQUIRED COMPONENTS mygpu-cc)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/made.cl "int made(void) { return 5; }")
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE TWO=2 THREE=3)

mygpu_add_kernels(kernels
  SOURCES k.cl made.cl
  OUTPUT "out put/k.mgo"
  PROCESSOR mg10
  DEFINITIONS "SUM=(1 + 2)" "TEXT=\"a b\"" $<$<CONFIG:Other>:UNUSED>
              $<TARGET_PROPERTY:settings,INTERFACE_COMPILE_DEFINITIONS>
  INCLUDE_DIRECTORIES headers
  OPTIONS -Werror $<$<CONFIG:Other>:-g>)

mygpu_add_kernels(broken SOURCES k.cl EXCLUDE_FROM_ALL)
