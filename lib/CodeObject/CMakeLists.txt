mygpu_add_library(MyGPUCodeObject
  CodeObject.cpp
  Compatibility.cpp
  DWARFForms.cpp
  DebugInfo.cpp
  Linker/CallGraph.cpp
  Linker/Kernels.cpp
  Linker/Linker.cpp
  Linker/Selection.cpp
  Linker/SymbolTable.cpp
  Linker/Writer.cpp
  MCLayer.cpp
  ObjectFile.cpp

  LINK MyGPUMC
  )
