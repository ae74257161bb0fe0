target_sources(MyGPUMC PRIVATE MyGPUDisassembler.cpp)
