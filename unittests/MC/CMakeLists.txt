mygpu_add_unittest(MCTests ProcessorTest.cpp LINK MyGPUMC)
