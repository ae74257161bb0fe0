set(LLVM_TARGET_DEFINITIONS MyGPUDescriptor.td)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mygpu)
tablegen(MYGPU mygpu/Descriptor.h -gen-descriptor-header)
tablegen(MYGPU MyGPUGenDescriptor.inc -gen-descriptor-tables)

set(LLVM_TARGET_DEFINITIONS MyGPU.td)
tablegen(LLVM MyGPUGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM MyGPUGenDisassemblerTables.inc -gen-disassembler)
tablegen(LLVM MyGPUGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM MyGPUGenMCCodeEmitter.inc -gen-emitter)
tablegen(LLVM MyGPUGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM MyGPUGenSubtargetInfo.inc -gen-subtarget)
tablegen(MYGPU MyGPUGenABI.inc -gen-abi)
tablegen(MYGPU MyGPUGenFigures.inc -gen-figures)
tablegen(MYGPU MyGPUGenMnemonics.inc -gen-mnemonics)
tablegen(MYGPU MyGPUGenProcessorTypes.inc -gen-processor-types)
tablegen(MYGPU MyGPUGenProcessors.inc -gen-processors)
add_custom_target(MyGPUMCTableGen DEPENDS ${TABLEGEN_OUTPUT})

unset(TABLEGEN_OUTPUT)
tablegen(LLVM MyGPUGenCallingConv.inc -gen-callingconv)
tablegen(LLVM MyGPUGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM MyGPUGenSDNodeInfo.inc -gen-sd-node-info)
tablegen(MYGPU MyGPUGenBuiltins.inc -gen-builtins)
tablegen(MYGPU MyGPUGenOperations.inc -gen-operations)
tablegen(MYGPU mygpu_builtins.h -gen-builtin-header)
set(header ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mygpu/include/mygpu_builtins.h)
add_custom_command(OUTPUT ${header} VERBATIM
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/mygpu_builtins.h
  COMMAND ${CMAKE_COMMAND} -E copy mygpu_builtins.h ${header})
add_custom_target(MyGPUCodeGenTableGen DEPENDS ${TABLEGEN_OUTPUT} ${header})
unset(TABLEGEN_OUTPUT)

add_compile_options(${MYGPU_COVERAGE_OPTIONS})

# The MC layer. It is all that the simulator and the code object reader link.
mygpu_add_library(MyGPUMC)
target_include_directories(MyGPUMC PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(MyGPUMC MyGPUMCTableGen)
target_link_options(MyGPUMC INTERFACE ${MYGPU_COVERAGE_OPTIONS})

# Code generation. The folders below add their own sources.
mygpu_add_library(MyGPUCodeGen
  MyGPUAsmPrinter.cpp
  MyGPUBuiltins.cpp
  MyGPUDebugGlobals.cpp
  MyGPUFrameLowering.cpp
  MyGPUISelLowering.cpp
  MyGPUInstrInfo.cpp
  MyGPUInstrMoves.cpp
  MyGPUInstrPredication.cpp
  MyGPUKernelArguments.cpp
  MyGPUMachineFunctionInfo.cpp
  MyGPUMaskStack.cpp
  MyGPURegisterInfo.cpp
  MyGPUResourceUsage.cpp
  MyGPUSubtarget.cpp
  MyGPUTargetMachine.cpp

  LINK MyGPUMC MyGPUPTX
  )
add_dependencies(MyGPUCodeGen MyGPUCodeGenTableGen)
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

# The plugin, and the one copy of the target that MyGPUKit uses too.
mygpu_add_shared_library(MyGPU Pipeline/MyGPUPlugin.cpp
  LINK MyGPUCodeGen ${CMAKE_DL_LIBS})
target_include_directories(MyGPU INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_definitions(MyGPU PRIVATE MYGPU_VERSION="${PROJECT_VERSION}")
set_property(TARGET MyGPU PROPERTY
  LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,MyGPUMC,MyGPUPTX,MyGPUCodeGen)
