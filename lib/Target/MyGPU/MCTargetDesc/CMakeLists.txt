target_sources(MyGPUMC PRIVATE
  MyGPUProcessor.cpp
  )
