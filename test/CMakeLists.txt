configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

get_property(tools GLOBAL PROPERTY MYGPU_TOOLS)
add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
          ${PROJECT_BINARY_DIR}/unittests
  USES_TERMINAL VERBATIM)
add_dependencies(check MyGPU ${tools})
