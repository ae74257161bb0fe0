target_sources(MyGPUCodeGen PRIVATE
  MyGPUGuardExits.cpp
  MyGPUInlineWaits.cpp
  MyGPUJoinAtBarriers.cpp
  MyGPULockstep.cpp
  MyGPUPhases.cpp
  MyGPUPolledMemory.cpp
  MyGPUPromoteUniform.cpp
  MyGPUReconverge.cpp
  MyGPUSerializeCalls.cpp
  MyGPUSpans.cpp
  MyGPUSpinLoops.cpp
  MyGPUStructurize.cpp
  MyGPUUniformOffsets.cpp
  MyGPUYieldSpinLoops.cpp
  )
