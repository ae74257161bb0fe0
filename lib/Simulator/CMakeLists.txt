set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/lib/Target/MyGPU/MyGPU.td)
tablegen(MYGPU MyGPUGenSemantics.inc -gen-semantics
  EXTRA_INCLUDES ${PROJECT_SOURCE_DIR}/lib/Target/MyGPU)

# The profile's page, with its style and script, as a string literal.
foreach(part html css js)
  file(READ Report/Page.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Report/Page.${part})
endforeach()
string(CONFIGURE "${page_html}" page @ONLY)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

mygpu_add_library(MyGPUSimulator
  Block.cpp
  Check/Allocations.cpp
  Check/BarrierCheck.cpp
  Check/Checker.cpp
  Check/CheckerRaces.cpp
  Check/CheckerValues.cpp
  Check/Doubts.cpp
  Check/History.cpp
  Check/LoadTraits.cpp
  Check/Ordering.cpp
  Check/RaceCheck.cpp
  Check/Reporter.cpp
  Check/Whereabouts.cpp
  Deadlock/Forecaster.cpp
  Deadlock/PathExplorer.cpp
  Deadlock/SpinDeadlock.cpp
  Debug/Tracer.cpp
  Decoder.cpp
  Device.cpp
  Dispatch.cpp
  Executor.cpp
  ExecutorControl.cpp
  ExecutorMaskStack.cpp
  ExecutorMemory.cpp
  FunctionalMode.cpp
  GlobalMemory.cpp
  Groups.cpp
  HazardChecker.cpp
  Interlocks.cpp
  KernelFault.cpp
  Launch.cpp
  Liveness.cpp
  MaskStack.cpp
  MemoryTiming.cpp
  Numerics.cpp
  Profile/AccessCounter.cpp
  Profile/ArithmeticCounter.cpp
  Profile/CycleModel.cpp
  Profile/DivergenceCounter.cpp
  Profile/Findings.cpp
  Profile/LatencyCounter.cpp
  Profile/Profile.cpp
  Profile/Profiler.cpp
  Profile/TimelineRecorder.cpp
  Program.cpp
  Report/HTMLReport.cpp
  Report/JSONReport.cpp
  Report/TextReport.cpp
  Report/TraceReport.cpp
  SectorCache.cpp
  ShuffledMode.cpp
  SteppedMode.cpp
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
target_link_options(MyGPUSimulator PUBLIC -pthread)
