# Finds LLVM, and follows the choices that it was built with.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}")
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# NDEBUG changes the layout of LLVM's scheduler classes, so it follows the
# library and not the build type.
if(LLVM_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
else()
  add_compile_definitions(NDEBUG)
endif()

if(NOT LLVM_ENABLE_RTTI)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

# These choose the C++ library's ABI and checks. The ones left out only repeat
# what the compiler does anyway.
separate_arguments(definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
list(FILTER definitions EXCLUDE REGEX "_GNU_SOURCE|__STDC_|_CXX11_ABI=1")
add_compile_options(${definitions})

# A process must hold one copy of LLVM. So if the tools do not share libLLVM, the
# plugin takes LLVM's symbols from the tool that loads it. It links only what llc
# and opt may leave out, none of which holds any state.
if(LLVM_LINK_LLVM_DYLIB)
  set(MYGPU_LIBLLVM LLVM)
elseif(NOT MYGPU_PLUGIN_ONLY)
  message(FATAL_ERROR "The LLVM in ${LLVM_INSTALL_PREFIX} was built without "
    "LLVM_LINK_LLVM_DYLIB, which the driver and the runtimes need. Set "
    "MYGPU_PLUGIN_ONLY to build the plugin alone, or LLVM_DIR to use another LLVM.")
else()
  set(MYGPU_LIBLLVM $<TARGET_FILE:LLVMLinker> $<TARGET_FILE:LLVMMCDisassembler>)
  if(NOT LLVM_ENABLE_SHARED_LIBS)
    # X86 does not use this file, and the rest of its library does hold state.
    set(member MCInstrAnalysis.cpp.o)
    execute_process(COMMAND ${CMAKE_AR} x ${LLVM_LIBRARY_DIR}/libLLVMMC.a ${member}
      WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND MYGPU_LIBLLVM ${PROJECT_BINARY_DIR}/${member})
  endif()
endif()

# mygpu_link_llvm(PROGRAM COMPONENT...)
# For the programs that the plugin's build runs, which cannot count on libLLVM.
function(mygpu_link_llvm program)
  set(libraries LLVM)
  if(NOT LLVM_LINK_LLVM_DYLIB)
    llvm_map_components_to_libnames(libraries ${ARGN})
  endif()
  target_link_libraries(${program} PRIVATE ${libraries})
endfunction()
