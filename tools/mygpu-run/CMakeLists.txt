mygpu_add_tool(mygpu-run
  Arguments.cpp
  NumPyArray.cpp
  Output.cpp
  mygpu-run.cpp

  LINK MyGPUPrint MyGPUSimulator
  )
