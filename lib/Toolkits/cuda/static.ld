/* MyGPU's runtime is a shared library, but a program that asks for a static one
   expects to need no search path. This filter has no SONAME, so the linker
   records its whole path, and it leads the loader to the runtime. */
INPUT(libMyGPUHIPFilter.so)
