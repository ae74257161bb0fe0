# find_package(hip), served by MyGPU.
#
# hip::host    The runtime and its headers, for any compiler.
# hip::device  The same, and C++ is compiled as HIP for GPU_TARGETS. That needs
#              hipcc or amdclang++ as the C++ compiler.

get_filename_component(HIP_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
foreach(_hip_name hip HIP)
  set(${_hip_name}_INCLUDE_DIR "${HIP_ROOT_DIR}/include")
  set(${_hip_name}_INCLUDE_DIRS "${HIP_ROOT_DIR}/include")
  set(${_hip_name}_BIN_INSTALL_DIR "${HIP_ROOT_DIR}/bin")
  set(${_hip_name}_LIB_INSTALL_DIR "${HIP_ROOT_DIR}/lib")
  set(${_hip_name}_HIPCC_EXECUTABLE "${HIP_ROOT_DIR}/bin/hipcc")
  set(${_hip_name}_HIPCONFIG_EXECUTABLE "${HIP_ROOT_DIR}/bin/hipconfig")
  set(${_hip_name}_LIBRARY hip::host hip::device)
  set(${_hip_name}_LIBRARIES hip::host hip::device)
  set(${_hip_name}_VERSION @hip_release@)
endforeach()
foreach(_hip_name platform compiler runtime)
  string(TOUPPER HIP_${_hip_name} _hip_variable)
  execute_process(COMMAND "${HIP_HIPCONFIG_EXECUTABLE}" --${_hip_name}
    OUTPUT_VARIABLE ${_hip_variable})
endforeach()

if(TARGET hip::device)
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/hip-runtime.cmake")
mygpu_import_hip(hip)

target_compile_options(hip::device INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>")
foreach(_hip_name IN LISTS GPU_TARGETS AMDGPU_TARGETS)
  target_compile_options(hip::device INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=${_hip_name}>")
  target_link_options(hip::device INTERFACE
    "$<$<LINK_LANG_AND_ID:CXX,Clang>:--offload-arch=${_hip_name}>")
endforeach()
