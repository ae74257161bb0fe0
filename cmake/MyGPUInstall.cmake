# What is installed besides the targets, and the CMake package.

include(CMakePackageConfigHelpers)

set(package lib/cmake/MyGPU)
configure_package_config_file(cmake/MyGPUConfig.cmake.in
  package/MyGPUConfig.cmake INSTALL_DESTINATION ${package})
write_basic_package_version_file(
  ${PROJECT_BINARY_DIR}/package/MyGPUConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
install(EXPORT MyGPUExports NAMESPACE MyGPU:: DESTINATION ${package})
install(FILES LICENSE DESTINATION share/doc/mygpu RENAME copyright)

if(MYGPU_PLUGIN_ONLY)
  install(FILES include/mygpu/Target.h DESTINATION include/mygpu)
  return()
endif()

install(FILES cmake/MyGPUKernels.cmake DESTINATION ${package})
install(DIRECTORY include/ DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/lib/Target/MyGPU/mygpu/Descriptor.h
  DESTINATION include/mygpu)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/mygpu)
install(DIRECTORY docs examples DESTINATION share/doc/mygpu
  PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE PATTERN conf.py EXCLUDE)

# The prefix mirrors these folders of the build tree.
foreach(folder include lib/mygpu share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/ DESTINATION ${folder}
    USE_SOURCE_PERMISSIONS OPTIONAL)
endforeach()

# OpenCL's loader cannot follow a path from a vendor file's own folder. The file
# is a component apart, because in /etc it gives every program a new GPU.
install(CODE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  file(WRITE "$ENV{DESTDIR}${prefix}/etc/OpenCL/vendors/mygpu.icd"
    "${prefix}/lib/$<TARGET_FILE_NAME:MyGPUOpenCL>\n")
]] COMPONENT opencl-icd)
