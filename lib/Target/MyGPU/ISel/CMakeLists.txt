target_sources(MyGPUCodeGen PRIVATE
  MyGPUBoundSearches.cpp
  MyGPUFoldOperands.cpp
  MyGPUFormDotProducts.cpp
  MyGPUISelDAGToDAG.cpp
  MyGPUISelLowering.cpp
  MyGPULowerAddress.cpp
  MyGPULowerAtomic.cpp
  MyGPULowerBuiltins.cpp
  MyGPULowerCalls.cpp
  MyGPULowerFloat.cpp
  MyGPULowerInlineAsm.cpp
  MyGPULowerInteger.cpp
  MyGPULowerMemory.cpp
  MyGPULowerPredicate.cpp
  MyGPULowerVector.cpp
  MyGPUPrepareSelection.cpp
  )
