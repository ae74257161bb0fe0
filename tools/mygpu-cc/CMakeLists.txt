mygpu_add_tool(mygpu-cc mygpu-cc.cpp LINK MyGPUDriver)
target_compile_definitions(mygpu-cc PRIVATE MYGPU_VERSION="${PROJECT_VERSION}")
