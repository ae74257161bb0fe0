mygpu_add_library(MyGPUCodeObject CodeObject.cpp LINK MyGPUMC)
