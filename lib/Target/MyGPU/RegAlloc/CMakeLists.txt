target_sources(MyGPUCodeGen PRIVATE
  MyGPUAssignBanks.cpp
  MyGPUAssignReuse.cpp
  MyGPUBanks.cpp
  MyGPUPackRegisters.cpp
  MyGPUPacker.cpp
  MyGPUPlacementCost.cpp
  MyGPURecompute.cpp
  MyGPURematerialize.cpp
  MyGPUSpillToRegisters.cpp
  MyGPUSpillToShared.cpp
  MyGPUSplitTuples.cpp
  MyGPUVerifyValues.cpp
  )
