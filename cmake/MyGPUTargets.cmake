# Helpers that declare the project's libraries, tools and generated files.

include(TableGen)
set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(MYGPU_TABLEGEN_EXE $<TARGET_FILE:mygpu-tblgen>)
set(MYGPU_TABLEGEN_TARGET mygpu-tblgen)

# Adds each folder below the current one that has a CMakeLists.txt.
function(mygpu_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH directory)
    add_subdirectory(${directory})
  endforeach()
endfunction()

# mygpu_add_library(NAME SOURCE... [LINK LIBRARY...])
function(mygpu_add_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} LLVM)
endfunction()

# mygpu_add_tool(NAME SOURCE... [LINK LIBRARY...])
function(mygpu_add_tool name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  set_property(GLOBAL APPEND PROPERTY MYGPU_TOOLS ${name})
endfunction()

# mygpu_precompile_headers(TARGET HEADER...)
function(mygpu_precompile_headers target)
  target_precompile_headers(${target} PRIVATE ${ARGN})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
  # A precompiled header holds absolute paths, so it serves one checkout only.
  if(MYGPU_CCACHE)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      env CCACHE_SLOPPINESS=pch_defines,time_macros ${MYGPU_CCACHE})
  endif()
endfunction()
