target_sources(MyGPUCodeGen PRIVATE
  MyGPUConvertByAdding.cpp
  MyGPUFoldLaunchBounds.cpp
  MyGPUFormDotProducts.cpp
  MyGPUHoistLoads.cpp
  MyGPUHoldPolicies.cpp
  MyGPULoadSmallCopies.cpp
  MyGPUMergeByPolicy.cpp
  MyGPUMergeConditions.cpp
  MyGPUNarrowIndices.cpp
  MyGPUPackPhis.cpp
  MyGPUPipelineLoads.cpp
  MyGPUResolveTileAddresses.cpp
  MyGPUShareIndices.cpp
  )
