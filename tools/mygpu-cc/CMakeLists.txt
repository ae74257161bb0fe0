mygpu_add_tool(mygpu-cc
  CommandLine.cpp
  MakeRule.cpp
  Program.cpp
  Relocatable.cpp
  RepeatFilter.cpp
  Survey.cpp
  VendorOptions.cpp
  mygpu-cc.cpp

  LINK MyGPUDriver
  )
target_compile_definitions(mygpu-cc PRIVATE MYGPU_CLANG="${MYGPU_CLANG}")
