# The first python3 on PATH need not be the one that has Debian's NumPy.
function(mygpu_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy"
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(MYGPU_PYTHON python3 VALIDATOR mygpu_has_numpy REQUIRED
  DOC "A Python that has NumPy")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

get_property(tools GLOBAL PROPERTY MYGPU_TOOLS)
add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
          ${PROJECT_BINARY_DIR}/unittests
  USES_TERMINAL VERBATIM)
add_dependencies(check MyGPU ${tools})
