target_sources(MyGPUCodeGen PRIVATE
  MyGPUPlantFault.cpp
  MyGPUValueTrace.cpp
  MyGPUVerifier.cpp
  )
