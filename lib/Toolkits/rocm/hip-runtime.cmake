# What the packages hip, hip-lang and hiprtc share.

# Adds the targets NAMESPACE::amdhip64, NAMESPACE::host and NAMESPACE::device.
function(mygpu_import_hip namespace)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  add_library(${namespace}::amdhip64 SHARED IMPORTED)
  set_target_properties(${namespace}::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${root}/lib/libamdhip64.so"
    IMPORTED_SONAME @runtime@
    INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
  add_library(${namespace}::host INTERFACE IMPORTED)
  target_link_libraries(${namespace}::host INTERFACE ${namespace}::amdhip64)
  add_library(${namespace}::device INTERFACE IMPORTED)
  target_link_libraries(${namespace}::device INTERFACE ${namespace}::host)
endfunction()
