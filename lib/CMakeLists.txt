add_subdirectory(Target/MyGPU)
mygpu_add_subdirectories()
