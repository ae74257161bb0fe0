mygpu_add_shared_library(MyGPUMLIRRuntime
  Kernels.cpp
  Memory.cpp
  Streams.cpp

  LINK MyGPURuntimeCore
  )
target_link_options(MyGPUMLIRRuntime PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
