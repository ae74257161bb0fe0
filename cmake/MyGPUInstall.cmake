# What is installed besides the targets.

foreach(folder etc include lib/mygpu share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/ DESTINATION ${folder}
    USE_SOURCE_PERMISSIONS OPTIONAL)
endforeach()
install(DIRECTORY include/ DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/lib/Target/MyGPU/mygpu/Descriptor.h
  DESTINATION include/mygpu)
