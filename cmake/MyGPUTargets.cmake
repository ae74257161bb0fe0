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
  target_link_libraries(${name} PUBLIC ${ARG_LINK} ${MYGPU_LIBLLVM})
endfunction()

# Installs TARGET. Other projects know it as MyGPU::NAME, where NAME lacks any
# leading "MyGPU".
function(mygpu_install_target target)
  string(REGEX REPLACE "^MyGPU" "" name ${target})
  if(name STREQUAL "")
    set(name Plugin)
  endif()
  set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    # Unlike an alias, it can depend on a library that itself needs the tool.
    add_executable(MyGPU::${name} IMPORTED GLOBAL)
    set_property(TARGET MyGPU::${name} PROPERTY
      IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/bin/${target})
    add_dependencies(MyGPU::${name} ${target})
  else()
    add_library(MyGPU::${name} ALIAS ${target})
  endif()
  # Tools and libraries find one another by their paths, in any configuration.
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${config} config)
    set_target_properties(${target} PROPERTIES ${config}_POSTFIX ""
      RUNTIME_OUTPUT_DIRECTORY_${config} ${PROJECT_BINARY_DIR}/bin
      LIBRARY_OUTPUT_DIRECTORY_${config} ${PROJECT_BINARY_DIR}/lib)
  endforeach()
  install(TARGETS ${target} EXPORT MyGPUExports
    RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
  set_property(GLOBAL APPEND PROPERTY MYGPU_TOOLS ${target})
endfunction()

# mygpu_add_shared_library(NAME SOURCE... [LINK LIBRARY...])
# It is installed. To compile or simulate, it links MyGPUKit and none of the
# static libraries inside that, or a process would hold two copies of the target.
function(mygpu_add_shared_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} SHARED ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  # LLVM's registries point into it, so it is never unloaded. Its copies of
  # LLVM's inline functions must not give way to another LLVM's.
  target_link_options(${name} PRIVATE
    LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
  if(LLVM_LINK_LLVM_DYLIB)
    target_link_options(${name} PRIVATE LINKER:-z,defs)
  endif()
  mygpu_install_target(${name})
endfunction()

# mygpu_add_data(FOLDER FILE...)
# Copies each FILE into FOLDER of the build tree. The prefix mirrors that tree:
# all of its include/, lib/mygpu/ and share/ is installed, so a generated
# file need only be written there.
function(mygpu_add_data folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${PROJECT_BINARY_DIR}/${folder}/${name} COPYONLY)
  endforeach()
endfunction()

# mygpu_add_tool(NAME [NO_INSTALL] SOURCE... [LINK LIBRARY...])
function(mygpu_add_tool name)
  cmake_parse_arguments(ARG "NO_INSTALL" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  if(NOT ARG_NO_INSTALL AND NOT MYGPU_PLUGIN_ONLY)
    mygpu_install_target(${name})
  endif()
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
