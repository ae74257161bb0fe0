# Finds the clang and the libclc that code for the GPU is built from. Even the
# plugin alone needs them, for the routines that it embeds. Neither has to come
# with LLVM, but LLVM must read their bitcode, so the major versions must agree.

set(llvm ${LLVM_VERSION_MAJOR})

function(mygpu_check_clang result clang)
  execute_process(COMMAND ${clang} -dM -E -x c /dev/null
    OUTPUT_VARIABLE macros ERROR_QUIET)
  if(NOT macros MATCHES "#define __clang_major__ ${llvm}\n")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(mygpu_check_libclc result file)
  execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-bcanalyzer -dump ${file}
    COMMAND head -n 8 OUTPUT_VARIABLE start ERROR_QUIET)
  if(NOT start MATCHES "'LLVM${llvm}\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Stops unless VARIABLE names a WHAT that the function CHECK accepts. A search
# has checked its own result, but not one that the user gave.
function(mygpu_require variable what check advice)
  set(found "none was found")
  if(${variable})
    set(usable TRUE)
    cmake_language(CALL ${check} usable ${${variable}})
    if(usable)
      return()
    endif()
    set(found "${${variable}} is not that")
  endif()
  message(FATAL_ERROR "The GPU's support routines need ${what} ${llvm}, and "
    "${found}. ${advice}, or set ${variable} to its path.")
endfunction()

find_program(MYGPU_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH
  DOC "The clang that compiles code for the GPU")
find_program(MYGPU_CLANG NAMES clang-${llvm} clang VALIDATOR mygpu_check_clang)
mygpu_require(MYGPU_CLANG clang mygpu_check_clang
  "Install Debian's clang-${llvm} or conda-forge's clang=${llvm}")

find_file(MYGPU_LIBCLC nvptx64--.bc HINTS ${LLVM_INSTALL_PREFIX} PATHS /usr
  PATH_SUFFIXES lib/clc lib64/clc share/clc VALIDATOR mygpu_check_libclc
  DOC "libclc's library for NVPTX, which uses no NVPTX intrinsic")
mygpu_require(MYGPU_LIBCLC "nvptx64--.bc from libclc" mygpu_check_libclc
  "Install Debian's libclc-${llvm}")
