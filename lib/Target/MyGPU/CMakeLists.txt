set(LLVM_TARGET_DEFINITIONS MyGPUDescriptor.td)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mygpu)
tablegen(MYGPU mygpu/Descriptor.h -gen-descriptor-header)
tablegen(MYGPU MyGPUGenDescriptor.inc -gen-descriptor-tables)
add_custom_target(MyGPUMCTableGen DEPENDS ${TABLEGEN_OUTPUT})

# The MC layer. It is all that the simulator and the code object reader link.
mygpu_add_library(MyGPUMC)
target_include_directories(MyGPUMC PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(MyGPUMC MyGPUMCTableGen)

# Code generation. The folders below add their own sources.
mygpu_add_library(MyGPUCodeGen
  MyGPURegistration.cpp

  LINK MyGPUMC
  )
mygpu_precompile_headers(MyGPUCodeGen
  <llvm/CodeGen/AsmPrinter.h>
  <llvm/CodeGen/BasicTTIImpl.h>
  <llvm/CodeGen/LiveIntervals.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineScheduler.h>
  <llvm/CodeGen/SelectionDAGISel.h>
  <llvm/CodeGen/TargetPassConfig.h>
  <llvm/IR/IRBuilder.h>
  <llvm/Passes/PassBuilder.h>
  )

mygpu_add_subdirectories()

add_library(MyGPU MODULE MyGPUPlugin.cpp)
target_link_libraries(MyGPU PRIVATE MyGPUCodeGen ${CMAKE_DL_LIBS})
target_link_options(MyGPU PRIVATE LINKER:-z,defs)
target_compile_definitions(MyGPU PRIVATE MYGPU_VERSION="${PROJECT_VERSION}")
set_property(TARGET MyGPU PROPERTY
  LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,MyGPUMC,MyGPUCodeGen)
