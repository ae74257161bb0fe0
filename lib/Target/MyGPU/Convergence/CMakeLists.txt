target_sources(MyGPUCodeGen PRIVATE
  MyGPUDivergence.cpp
  MyGPUGuardExits.cpp
  MyGPUJoins.cpp
  MyGPUReconverge.cpp
  MyGPUVerifyConvergence.cpp
  )
