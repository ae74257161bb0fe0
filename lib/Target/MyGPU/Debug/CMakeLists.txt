target_sources(MyGPUCodeGen PRIVATE
  MyGPUBindings.cpp
  MyGPULocateVariables.cpp
  MyGPURecordVariables.cpp
  MyGPUTrackVariables.cpp
  )
