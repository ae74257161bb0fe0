# mygpu_add_kernels(TARGET SOURCES FILE... [OUTPUT FILE] [PROCESSOR NAME]
#                   [DEFINITIONS NAME[=VALUE]...] [INCLUDE_DIRECTORIES FOLDER...]
#                   [OPTIONS WORD...] [EXCLUDE_FROM_ALL])
#
# Adds TARGET, which compiles and links the sources into one code object. The
# object's path is the target's property MYGPU_OUTPUT. It is built again when a
# source, a header or the compiler changes.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

# A generator expression may give any number of values.
function(_mygpu_append_option flag value)
  if(value MATCHES "\\$<")
    set(word "$<$<BOOL:${value}>:${flag}$<JOIN:${value},$<SEMICOLON>${flag}>>")
  else()
    set(word "${flag}${value}")
  endif()
  set(options ${options} "${word}" PARENT_SCOPE)
endfunction()

function(mygpu_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXCLUDE_FROM_ALL" "OUTPUT;PROCESSOR"
    "SOURCES;DEFINITIONS;INCLUDE_DIRECTORIES;OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "mygpu_add_kernels(${target}): unexpected '${ARG_UNPARSED_ARGUMENTS}'; "
      "files follow the word SOURCES")
  elseif(NOT ARG_SOURCES)
    message(FATAL_ERROR "mygpu_add_kernels(${target}): SOURCES names no file")
  endif()

  if(NOT DEFINED ARG_OUTPUT)
    set(ARG_OUTPUT ${target}.mgo)
  endif()
  cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    NORMALIZE OUTPUT_VARIABLE output)
  cmake_path(GET output PARENT_PATH output_folder)

  set(options "")
  if(DEFINED ARG_PROCESSOR)
    list(APPEND options -mcpu=${ARG_PROCESSOR})
  endif()
  foreach(definition IN LISTS ARG_DEFINITIONS)
    _mygpu_append_option(-D "${definition}")
  endforeach()
  foreach(folder IN LISTS ARG_INCLUDE_DIRECTORIES)
    if(NOT folder MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    endif()
    _mygpu_append_option(-I "${folder}")
  endforeach()

  # As in add_executable, a relative name may be that of a generated file.
  set(sources "")
  foreach(source IN LISTS ARG_SOURCES)
    set(base ${CMAKE_CURRENT_SOURCE_DIR})
    if(NOT EXISTS ${base}/${source})
      set(base ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
    list(APPEND sources ${source})
  endforeach()

  # Where MyGPU is built too, device code need not wait for the host's runtime.
  set(compiler MyGPU::mygpu-cc)
  if(TARGET mygpu-cc)
    set(compiler mygpu-cc)
  endif()

  set(rule ${CMAKE_CURRENT_BINARY_DIR}/${target}.d)
  add_custom_command(OUTPUT ${output} VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_COMMAND} -E make_directory ${output_folder}
    COMMAND ${compiler} --offload-device-only
            ${options} ${ARG_OPTIONS} ${sources}
            -MD -MF ${rule} -o ${output}
    DEPENDS ${sources} ${compiler}
    DEPFILE ${rule}
    COMMENT "Compiling kernels for ${target}")

  set(all ALL)
  if(ARG_EXCLUDE_FROM_ALL)
    set(all "")
  endif()
  add_custom_target(${target} ${all} DEPENDS ${output})
  set_property(TARGET ${target} PROPERTY MYGPU_OUTPUT ${output})
endfunction()

cmake_policy(POP)
