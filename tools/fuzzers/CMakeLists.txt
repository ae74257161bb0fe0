# libFuzzer programs for the readers of our own formats. They are built only on
# request. Each compiles its reader again, instrumented, and links the rest.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

add_custom_target(fuzzers)

# mygpu_add_fuzzer(NAME LIBRARY READER_SOURCE...)
function(mygpu_add_fuzzer name library)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(mygpu-${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_include_directories(mygpu-${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tools/mygpu-run)
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  target_compile_options(mygpu-${name} PRIVATE ${sanitize} -O1 -gline-tables-only)
  target_link_options(mygpu-${name} PRIVATE ${sanitize})
  target_link_libraries(mygpu-${name} PRIVATE ${library} MyGPUCodeObject)
  add_dependencies(fuzzers mygpu-${name})
endfunction()

mygpu_add_fuzzer(assembly-fuzzer MyGPUDriver
  lib/Target/MyGPU/AsmParser/MyGPUAsmParser.cpp
  lib/Target/MyGPU/AsmParser/MyGPUInstParser.cpp
  lib/Target/MyGPU/AsmParser/MyGPUKernelParser.cpp
  lib/Target/MyGPU/AsmParser/MyGPUNumberReader.cpp
  lib/Target/MyGPU/MCTargetDesc/MyGPUInstChecker.cpp)
mygpu_add_fuzzer(npy-fuzzer LLVM tools/mygpu-run/ArrayLayout.cpp
  tools/mygpu-run/NumPyArray.cpp)
mygpu_add_fuzzer(object-fuzzer MyGPUMC lib/CodeObject/CodeObject.cpp
  lib/CodeObject/DebugInfo.cpp lib/CodeObject/DWARFForms.cpp
  lib/CodeObject/ObjectFile.cpp)
file(GLOB linker RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/lib/CodeObject/Linker/*.cpp)
mygpu_add_fuzzer(linker-fuzzer MyGPUMC lib/CodeObject/ObjectFile.cpp ${linker}
  lib/Target/MyGPU/MCTargetDesc/MyGPUKernelResources.cpp)
file(GLOB ptx RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib/PTX/*.cpp)
mygpu_add_fuzzer(ptx-fuzzer MyGPUOutput ${ptx})
