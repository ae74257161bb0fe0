target_sources(MyGPUMC PRIVATE
  MyGPUAsmBackend.cpp
  MyGPUDescriptor.cpp
  MyGPUFigures.cpp
  MyGPUInstChecker.cpp
  MyGPUInstPrinter.cpp
  MyGPUJSON.cpp
  MyGPUKernelResources.cpp
  MyGPUMCAsmInfo.cpp
  MyGPUMCCodeEmitter.cpp
  MyGPUMCTargetDesc.cpp
  MyGPUProcessor.cpp
  MyGPUSubtargetInfo.cpp
  MyGPUTargetStreamer.cpp
  )
