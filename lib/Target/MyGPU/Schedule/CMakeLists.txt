target_sources(MyGPUCodeGen PRIVATE
  MyGPUAssignScoreboards.cpp
  MyGPUAssignStalls.cpp
  MyGPUOrderForLatency.cpp
  MyGPUOrderForPressure.cpp
  MyGPURegion.cpp
  MyGPURegisterAccess.cpp
  MyGPUSchedule.cpp
  MyGPUVerifyControlCodes.cpp
  )
