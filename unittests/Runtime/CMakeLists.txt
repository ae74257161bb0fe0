set(source ${PROJECT_SOURCE_DIR}/unittests/Simulator/kernels.s)
set(object ${CMAKE_CURRENT_BINARY_DIR}/kernels.mgo)
add_custom_command(OUTPUT ${object} VERBATIM
  COMMAND $<TARGET_FILE_DIR:llc-mygpu>/llvm-mc-mygpu -filetype=obj ${source}
          -o ${object}
  DEPENDS ${source} llc-mygpu MyGPU)

mygpu_add_unittest(RuntimeTests CoreTest.cpp ${object} LINK MyGPURuntimeCore)
target_compile_definitions(RuntimeTests PRIVATE KERNELS_PATH="${object}")

# These go through the stock loader.
find_package(OpenCL REQUIRED)
mygpu_add_unittest(OpenCLTests
  OpenCLMemoryTest.cpp
  OpenCLProgramTest.cpp
  OpenCLQueueTest.cpp

  LINK OpenCL::OpenCL
  )
add_dependencies(OpenCLTests MyGPUOpenCL)
target_compile_definitions(OpenCLTests PRIVATE
  VENDORS_PATH="${PROJECT_BINARY_DIR}/etc/OpenCL/vendors"
  INPUTS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
