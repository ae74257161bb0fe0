mygpu_add_tool(mygpu-run
  Arguments.cpp
  ArrayLayout.cpp
  Compiler.cpp
  Debug.cpp
  NumPyArray.cpp
  PreparedLaunch.cpp
  Replay.cpp
  Search.cpp
  mygpu-run.cpp

  LINK MyGPUCapture MyGPUDebugger MyGPUDriverClient MyGPULaunchSupport MyGPUOutput MyGPUSimulator
  )
