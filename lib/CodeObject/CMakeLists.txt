mygpu_add_library(MyGPUCodeObject
  CodeObject.cpp
  Compatibility.cpp
  DWARFForms.cpp
  DebugInfo.cpp

  LINK MyGPUMC
  )
