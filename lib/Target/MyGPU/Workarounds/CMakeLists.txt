target_sources(MyGPUCodeGen PRIVATE
  MyGPUAnchorConstantPointers.cpp
  MyGPUBoundSearches.cpp
  MyGPUExpandAtomics.cpp
  MyGPUFenceStrictMath.cpp
  MyGPUFixIrreducible.cpp
  MyGPUForgetDispositions.cpp
  MyGPUGenericPtrMask.cpp
  MyGPULocateMemLoops.cpp
  MyGPUReduceStrength.cpp
  MyGPUStructurizeCFG.cpp
  MyGPUSubRegLiveness.cpp
  MyGPUUnifyStrides.cpp
  )
