target_sources(MyGPUCodeGen PRIVATE
  MyGPUAssignReuse.cpp
  MyGPUBanks.cpp
  MyGPUSpillToRegisters.cpp
  MyGPUVerifyValues.cpp
  )
