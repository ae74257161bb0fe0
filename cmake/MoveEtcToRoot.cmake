# CPack runs this on the staged files. What a prefix keeps in its etc/, a system
# keeps in /etc.

set(staged ${CPACK_TEMPORARY_DIRECTORY}/opencl-icd)
if(CPACK_GENERATOR STREQUAL DEB AND EXISTS ${staged}/usr/etc)
  file(RENAME ${staged}/usr/etc ${staged}/etc)
endif()
