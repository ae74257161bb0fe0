# CMake loads this for its HIP language, and links each program with the target
# that the variable names.

if(NOT TARGET hip-lang::device)
  include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-runtime.cmake")
  mygpu_import_hip(hip-lang)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
