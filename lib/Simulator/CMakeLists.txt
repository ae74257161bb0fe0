set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/lib/Target/MyGPU/MyGPU.td)
tablegen(MYGPU MyGPUGenMeanings.inc -gen-meanings
  EXTRA_INCLUDES ${PROJECT_SOURCE_DIR}/lib/Target/MyGPU)

mygpu_add_library(MyGPUSimulator
  Block.cpp
  Decoder.cpp
  Device.cpp
  Dispatch.cpp
  Executor.cpp
  ExecutorControl.cpp
  ExecutorMemory.cpp
  FunctionalMode.cpp
  GlobalMemory.cpp
  Groups.cpp
  HazardChecker.cpp
  Launch.cpp
  MemoryTiming.cpp
  Numerics.cpp
  Profiler.cpp
  Program.cpp
  SectorCache.cpp
  SubCore.cpp
  TimedMode.cpp
  ${TABLEGEN_OUTPUT}

  LINK MyGPUCodeObject MyGPUMC
  )
target_include_directories(MyGPUSimulator PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# A fused multiply-add that the source did not ask for would make results depend
# on the host. The other two let loops of floating-point operations vectorize.
target_compile_options(MyGPUSimulator PRIVATE
  -ffp-contract=off -fno-math-errno -fno-trapping-math)
