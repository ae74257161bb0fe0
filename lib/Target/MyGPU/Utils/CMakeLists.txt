target_sources(MyGPUCodeGen PRIVATE
  MyGPUIRUtils.cpp
  MyGPUPlainAssembly.cpp
  MyGPUSupportLibrary.cpp
  )
target_include_directories(MyGPUCodeGen PRIVATE ${PROJECT_BINARY_DIR}/lib/Device)
add_dependencies(MyGPUCodeGen MyGPUSupportLibrary)
