# The PTX front end. It knows only LLVM.
mygpu_add_library(MyGPUPTX
  Forms.cpp
  FunctionBuilder.cpp
  InlineAsm.cpp
  Lexer.cpp
  LineTable.cpp
  Module.cpp
  Operands.cpp
  Operation.cpp
  ParseOperands.cpp
  Parser.cpp
  Pointers.cpp
  TranslateBits.cpp
  TranslateCompare.cpp
  TranslateControl.cpp
  TranslateConvert.cpp
  TranslateFloat.cpp
  TranslateInteger.cpp
  TranslateMBarrier.cpp
  TranslateMatrix.cpp
  TranslateMemory.cpp
  TranslateVideo.cpp
  TranslateWarp.cpp
  Types.cpp
  Variables.cpp
  )
mygpu_precompile_headers(MyGPUPTX <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
