# All that include/ declares, for embedders and for our own runtimes. It takes
# the target from the plugin, so a process holds one copy however it came by it.
mygpu_add_shared_library(MyGPUKit
  Compile.cpp
  Core.cpp
  Object.cpp
  Simulate.cpp
  $<TARGET_OBJECTS:MyGPUCodeObject>
  $<TARGET_OBJECTS:MyGPUDriverClient>
  $<TARGET_OBJECTS:MyGPUSimulator>

  LINK ${CMAKE_DL_LIBS}
  )
set_property(TARGET MyGPUKit PROPERTY SOVERSION 1)
target_link_libraries(MyGPUKit PUBLIC MyGPU $<BUILD_INTERFACE:LLVM>)
target_include_directories(MyGPUKit PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/Target/MyGPU>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib/Target/MyGPU>)
target_link_options(MyGPUKit PRIVATE ${MYGPU_COVERAGE_OPTIONS})
add_dependencies(MyGPUKit mygpu-cc)
