mygpu_add_subdirectories()
