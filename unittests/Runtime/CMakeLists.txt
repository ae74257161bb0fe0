set(source ${PROJECT_SOURCE_DIR}/unittests/Simulator/kernels.s)
set(object ${CMAKE_CURRENT_BINARY_DIR}/kernels.mgo)
add_custom_command(OUTPUT ${object} VERBATIM
  COMMAND $<TARGET_FILE_DIR:llc-mygpu>/llvm-mc-mygpu -filetype=obj ${source}
          -o ${object}
  DEPENDS ${source} llc-mygpu MyGPU)

mygpu_add_unittest(RuntimeTests CoreTest.cpp ${object} LINK MyGPURuntimeCore)
target_compile_definitions(RuntimeTests PRIVATE KERNELS_PATH="${object}")
