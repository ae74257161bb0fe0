find_package(Threads REQUIRED)

mygpu_add_library(MyGPURuntimeCore
  Event.cpp
  Failure.cpp
  GPU.cpp
  LoadedModule.cpp
  Print.cpp
  Queue.cpp
  SimulatedHardware.cpp
  Transfer.cpp

  LINK MyGPUSimulator Threads::Threads
  )
target_include_directories(MyGPURuntimeCore
  PUBLIC ${PROJECT_SOURCE_DIR}/lib/Runtime
  PRIVATE ${PROJECT_SOURCE_DIR}/lib)
