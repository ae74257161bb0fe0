find_package(Threads REQUIRED)

# Apart, because mygpu-run prints too.
mygpu_add_library(MyGPUPrint Print.cpp)
target_include_directories(MyGPUPrint
  PUBLIC ${PROJECT_SOURCE_DIR}/lib/Runtime ${PROJECT_SOURCE_DIR}/lib)

mygpu_add_library(MyGPURuntimeCore
  CodeCache.cpp
  Event.cpp
  Failure.cpp
  GPU.cpp
  Heap.cpp
  LoadedModule.cpp
  Queue.cpp
  SimulatedHardware.cpp
  Transfer.cpp

  LINK MyGPUKit MyGPUPrint Threads::Threads ${CMAKE_DL_LIBS}
  )
