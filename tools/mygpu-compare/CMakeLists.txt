mygpu_add_tool(mygpu-compare
  Comparison.cpp
  LineMatcher.cpp
  SavedProfile.cpp
  mygpu-compare.cpp

  LINK MyGPUOutput MyGPUSimulator
  )
target_compile_definitions(mygpu-compare PRIVATE MYGPU_VERSION="${PROJECT_VERSION}")
