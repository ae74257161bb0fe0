mygpu_add_unittest(MCTests FiguresTest.cpp ProcessorTest.cpp LINK MyGPUMC)
