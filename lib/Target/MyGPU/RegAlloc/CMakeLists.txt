target_sources(MyGPUCodeGen PRIVATE
  MyGPUAssignBanks.cpp
  MyGPUAssignReuse.cpp
  MyGPUBanks.cpp
  MyGPURecompute.cpp
  MyGPUSpillToRegisters.cpp
  MyGPUVerifyValues.cpp
  )
