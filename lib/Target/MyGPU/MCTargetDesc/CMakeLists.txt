target_sources(MyGPUMC PRIVATE
  MyGPUAsmBackend.cpp
  MyGPUDescriptor.cpp
  MyGPUInstChecker.cpp
  MyGPUInstPrinter.cpp
  MyGPUMCAsmInfo.cpp
  MyGPUMCCodeEmitter.cpp
  MyGPUMCTargetDesc.cpp
  MyGPUProcessor.cpp
  MyGPUTargetStreamer.cpp
  )
