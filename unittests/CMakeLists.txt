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

mygpu_add_subdirectories()
