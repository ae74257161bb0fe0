find_package(GTest REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# mygpu_add_unittest(NAME SOURCE... [LINK LIBRARY...])
# lit runs the programs whose NAME ends in "Tests".
function(mygpu_add_unittest name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK} GTest::gtest_main)
  set_property(TARGET ${name} PROPERTY
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(check ${name})
endfunction()

# A test that links TestKernels finds the code object at KERNELS_PATH.
set(source ${CMAKE_CURRENT_SOURCE_DIR}/Simulator/kernels.s)
set(object ${CMAKE_CURRENT_BINARY_DIR}/kernels.mgo)
add_custom_command(OUTPUT ${object} VERBATIM
  COMMAND $<TARGET_FILE_DIR:llc-mygpu>/llvm-mc-mygpu -filetype=obj ${source}
          -o ${object}
  DEPENDS ${source} llc-mygpu MyGPU)
add_library(TestKernels INTERFACE ${object})
target_compile_definitions(TestKernels INTERFACE KERNELS_PATH="${object}")

mygpu_add_subdirectories()
