# Only the build runs this.
add_executable(mygpu-split-builtins mygpu-split-builtins.cpp)
target_include_directories(mygpu-split-builtins PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Device)
target_link_libraries(mygpu-split-builtins PRIVATE LLVM)
