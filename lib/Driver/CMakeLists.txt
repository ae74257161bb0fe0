mygpu_add_library(MyGPUDriver
  Assemble.cpp
  Backend.cpp
  Driver.cpp
  Frontend.cpp

  LINK MyGPUCodeGen
  )
target_compile_definitions(MyGPUDriver PRIVATE
  MYGPU_CLANG="${MYGPU_CLANG}"
  MYGPU_LIBCLC="${MYGPU_LIBCLC}"
  MYGPU_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(MyGPUDriver MyGPUOpenCLLibrary)
