target_sources(MyGPUCodeGen PRIVATE
  MyGPUBalanceMoves.cpp
  MyGPUBalancePipes.cpp
  MyGPUOrderForLatency.cpp
  MyGPUOrderForPressure.cpp
  MyGPUPipeLoads.cpp
  MyGPURegion.cpp
  MyGPURewrites.cpp
  MyGPUScheduler.cpp
  )
