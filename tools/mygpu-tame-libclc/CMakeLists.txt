# Only the build runs this.
add_executable(mygpu-tame-libclc mygpu-tame-libclc.cpp)
mygpu_link_llvm(mygpu-tame-libclc Analysis BitWriter IRReader)
