mygpu_add_tool(mygpu-cc CommandLine.cpp MakeRule.cpp mygpu-cc.cpp LINK MyGPUDriver)
