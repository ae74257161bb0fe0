target_sources(MyGPUCodeGen PRIVATE
  MyGPUDivergence.cpp
  MyGPUGuardExits.cpp
  MyGPUJoins.cpp
  MyGPUPromoteUniform.cpp
  MyGPUReconverge.cpp
  MyGPUUniformOffsets.cpp
  MyGPUVerifyConvergence.cpp
  )
