mygpu_add_tool(mygpu-run
  Arguments.cpp
  NumPyArray.cpp
  Output.cpp
  ProfileOutput.cpp
  mygpu-run.cpp

  LINK MyGPUSimulator
  )
