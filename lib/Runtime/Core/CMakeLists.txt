find_package(Threads REQUIRED)

# Apart, because mygpu-run serves malloc and printf too.
mygpu_add_library(MyGPULaunchSupport Attach.cpp Print.cpp PrintLog.cpp)
target_include_directories(MyGPULaunchSupport
  PUBLIC ${PROJECT_SOURCE_DIR}/lib/Runtime ${PROJECT_SOURCE_DIR}/lib)

mygpu_add_library(MyGPURuntimeCore
  Capturer.cpp
  Clock.cpp
  CodeCache.cpp
  Deadlock.cpp
  Event.cpp
  EventSet.cpp
  Exit.cpp
  Failure.cpp
  GPU.cpp
  Heap.cpp
  LoadedModule.cpp
  Outsiders.cpp
  Printer.cpp
  Process.cpp
  Queue.cpp
  Scheduler.cpp
  SimulatedHardware.cpp
  Transfer.cpp

  LINK MyGPUCapture MyGPUKit MyGPULaunchSupport Threads::Threads ${CMAKE_DL_LIBS}
  )
