set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels.s)
set(object ${CMAKE_CURRENT_BINARY_DIR}/kernels.mgo)
add_custom_command(OUTPUT ${object} VERBATIM
  COMMAND $<TARGET_FILE_DIR:llc-mygpu>/llvm-mc-mygpu -filetype=obj ${source}
          -o ${object}
  DEPENDS ${source} llc-mygpu MyGPU)

mygpu_add_unittest(SimulatorTests DeviceTest.cpp ${object} LINK MyGPUSimulator)
target_compile_definitions(SimulatorTests PRIVATE KERNELS_PATH="${object}")
