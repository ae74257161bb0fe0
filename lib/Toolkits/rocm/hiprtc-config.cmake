# hiprtc is a part of the runtime's library.

if(NOT TARGET hiprtc::hiprtc)
  include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-runtime.cmake")
  mygpu_import_hip(hiprtc)
  add_library(hiprtc::hiprtc INTERFACE IMPORTED)
  target_link_libraries(hiprtc::hiprtc INTERFACE hiprtc::host)
endif()
