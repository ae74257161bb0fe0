target_sources(MyGPUCodeGen PRIVATE
  MyGPUBindings.cpp
  MyGPULocateVariables.cpp
  MyGPURecordVariables.cpp
  MyGPUSnapshots.cpp
  MyGPUValueSamples.cpp
  MyGPUWatchOptimizer.cpp
  )
