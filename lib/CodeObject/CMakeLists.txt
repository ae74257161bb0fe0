mygpu_add_library(MyGPUCodeObject CodeObject.cpp DebugInfo.cpp DWARFForms.cpp LINK MyGPUMC)
