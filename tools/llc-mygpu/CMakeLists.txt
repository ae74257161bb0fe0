# It links no LLVM, so that it adds nothing to a tool's start-up time.
mygpu_add_tool(llc-mygpu KeepOutput.cpp llc-mygpu.cpp
  LINK MyGPUTempFile ${CMAKE_DL_LIBS})
target_compile_definitions(llc-mygpu PRIVATE
  MYGPU_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(llc-mygpu MyGPU)

foreach(tool opt llvm-mc llvm-objdump llvm-mca llvm-reduce)
  add_custom_command(TARGET llc-mygpu POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink llc-mygpu
            $<TARGET_FILE_DIR:llc-mygpu>/${tool}-mygpu)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool}-mygpu DESTINATION bin)
endforeach()
