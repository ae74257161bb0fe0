# The imported target LLVMTableGen would need zstd's development files.
mygpu_add_tool(mygpu-tblgen NO_INSTALL
  ABIEmitter.cpp
  BuiltinEmitter.cpp
  DescriptorEmitter.cpp
  DocList.cpp
  FigureEmitter.cpp
  Figures.cpp
  InstructionEmitter.cpp
  OptionEmitter.cpp
  ProcessorEmitter.cpp
  SemanticsEmitter.cpp
  mygpu-tblgen.cpp

  LINK ${LLVM_LIBRARY_DIR}/libLLVMTableGen.a
  )
mygpu_link_llvm(mygpu-tblgen Support)
