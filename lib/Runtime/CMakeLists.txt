include_directories(${CMAKE_CURRENT_SOURCE_DIR})
mygpu_add_subdirectories()
