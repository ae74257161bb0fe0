# It links no simulator, since the runtimes take theirs from MyGPUKit.
mygpu_add_library(MyGPUCapture Manifest.cpp Reader.cpp Writer.cpp)
target_include_directories(MyGPUCapture
  PUBLIC ${PROJECT_SOURCE_DIR}/lib
  PRIVATE $<TARGET_PROPERTY:MyGPUMC,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(MyGPUCapture MyGPUMC)
