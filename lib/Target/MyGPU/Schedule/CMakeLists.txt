target_sources(MyGPUCodeGen PRIVATE
  MyGPUAssignScoreboards.cpp
  MyGPUAssignStalls.cpp
  MyGPUOrderForLatency.cpp
  MyGPUOrderForPressure.cpp
  MyGPUPipelineLoads.cpp
  MyGPURegion.cpp
  MyGPURegisterAccess.cpp
  MyGPUSchedule.cpp
  MyGPUTrialAllocation.cpp
  MyGPUVerifyControlCodes.cpp
  )
