mygpu_add_library(MyGPUDebugger
  BreakCommands.cpp
  Console.cpp
  DataCommands.cpp
  Debuggee.cpp
  Debugger.cpp
  Evaluator.cpp
  Names.cpp
  Parser.cpp
  RunCommands.cpp
  Runner.cpp
  SourceMap.cpp
  StackCommands.cpp
  Types.cpp
  Value.cpp
  Variables.cpp

  LINK MyGPUSimulator
  )
target_include_directories(MyGPUDebugger PUBLIC ${PROJECT_SOURCE_DIR}/lib)
