target_sources(MyGPUMC PRIVATE MyGPUTargetInfo.cpp)
