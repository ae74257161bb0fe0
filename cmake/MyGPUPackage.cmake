# The Debian packages, which `cpack` builds. They install under /usr.

set(llvm ${LLVM_VERSION_MAJOR})

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME mygpu)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The MyGPU project <mygpu@example.org>"
  CACHE STRING "The maintainer that the Debian package names")
set(CPACK_STRIP_FILES ON)
# OpenCL's vendor file must name the final prefix, and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/MoveEtcToRoot.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

set(CPACK_DEBIAN_MYGPU_PACKAGE_NAME mygpu)
set(CPACK_DEBIAN_MYGPU_DESCRIPTION
  "A plugin that gives the tools of LLVM ${llvm} a GPU target, with a compiler
driver, a simulator, and the libraries and headers that embed them.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# dpkg-shlibdeps cannot see the tools that we start, nor clang's headers. It may
# miss libLLVM too, which those tools bring.
set(CPACK_DEBIAN_MYGPU_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MYGPU_PACKAGE_DEPENDS "llvm-${llvm}")
if(NOT MYGPU_PLUGIN_ONLY)
  string(APPEND CPACK_DEBIAN_MYGPU_PACKAGE_DEPENDS ", clang-${llvm}, python3")
  set(CPACK_DEBIAN_MYGPU_PACKAGE_RECOMMENDS "llvm-${llvm}-tools, python3-numpy")
endif()
set(CPACK_DEBIAN_MYGPU_PACKAGE_SUGGESTS "cmake, llvm-${llvm}-dev")

set(CPACK_DEBIAN_OPENCL-ICD_DESCRIPTION
  "The vendor file that offers the simulator to every OpenCL program on this
system, as a GPU.")
set(CPACK_DEBIAN_OPENCL-ICD_PACKAGE_DEPENDS "mygpu (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_OPENCL-ICD_PACKAGE_RECOMMENDS "ocl-icd-libopencl1 | libopencl1")
# The main package used to hold the file.
set(CPACK_DEBIAN_OPENCL-ICD_PACKAGE_REPLACES "mygpu (<= 0.1.0)")

include(CPack)
