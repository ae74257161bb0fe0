# Sets cuda_release and hip_release to the versions that the headers claim.

# Sets VARIABLE to the number that HEADER defines MACRO as.
function(mygpu_read_macro variable header macro)
  set(header ${PROJECT_SOURCE_DIR}/lib/Headers/${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} line REGEX "^#define ${macro} ")
  string(REGEX MATCH "[0-9]+$" ${variable} "${line}")
  return(PROPAGATE ${variable})
endfunction()

mygpu_read_macro(major internal/mygpu_device.h __CUDACC_VER_MAJOR__)
mygpu_read_macro(minor internal/mygpu_device.h __CUDACC_VER_MINOR__)
set(cuda_release ${major}.${minor})

mygpu_read_macro(major hip/hip_runtime_api.h HIP_VERSION_MAJOR)
mygpu_read_macro(minor hip/hip_runtime_api.h HIP_VERSION_MINOR)
mygpu_read_macro(patch hip/hip_runtime_api.h HIP_VERSION_PATCH)
set(hip_release ${major}.${minor}.${patch})
