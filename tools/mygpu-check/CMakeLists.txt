mygpu_add_tool(mygpu-check
  Relay.cpp
  mygpu-check.cpp

  LINK MyGPULaunchSupport
  )
