mygpu_add_library(MyGPUCodeObject CodeObject.cpp DebugInfo.cpp LINK MyGPUMC)
