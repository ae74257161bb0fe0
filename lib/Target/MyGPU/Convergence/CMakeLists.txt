target_sources(MyGPUCodeGen PRIVATE
  MyGPUGuardExits.cpp
  MyGPUJoins.cpp
  MyGPUReconverge.cpp
  )
