find_package(Threads REQUIRED)

# Apart, because mygpu-run serves malloc and printf too, and can be checked.
mygpu_add_library(MyGPULaunchSupport
  Attach.cpp FindingLog.cpp Print.cpp PrintLog.cpp)
target_include_directories(MyGPULaunchSupport
  PUBLIC ${PROJECT_SOURCE_DIR}/lib/Runtime ${PROJECT_SOURCE_DIR}/lib)
# Its users bring the simulator, each in a form of its own.
target_include_directories(MyGPULaunchSupport PRIVATE
  $<TARGET_PROPERTY:MyGPUSimulator,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(MyGPULaunchSupport MyGPUSimulator)

mygpu_add_library(MyGPURuntimeCore
  Capturer.cpp
  CheckedMemory.cpp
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
