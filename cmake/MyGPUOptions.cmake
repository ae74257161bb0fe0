# Compiler and linker settings for everything in the project.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Unoptimized, the simulator is too slow to use.
if(NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

# The build tree and the prefix can both be moved.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib ${LLVM_LIBRARY_DIR})

add_compile_options(-fno-exceptions -fno-semantic-interposition
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR}/include)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   AND EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  add_link_options(--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld)
endif()

option(MYGPU_COVERAGE "Count the lines of lib/Target/MyGPU that run" OFF)
if(MYGPU_COVERAGE)
  # Each program merges its counts into one file, wherever it is started from.
  set(MYGPU_COVERAGE_OPTIONS -O1 -fcoverage-mapping
    -fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw)
endif()

find_program(MYGPU_CCACHE ccache)
if(MYGPU_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, one checkout's objects serve the next.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${MYGPU_CCACHE})
endif()
