# The imported target LLVMTableGen would need zstd's development files.
mygpu_add_tool(mygpu-tblgen
  DescriptorEmitter.cpp
  mygpu-tblgen.cpp

  LINK ${LLVM_LIBRARY_DIR}/libLLVMTableGen.a LLVM
  )
