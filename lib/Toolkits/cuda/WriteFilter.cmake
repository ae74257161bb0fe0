# Writes to OUTPUT an empty function for each that LIBRARY exports. The linker
# needs their names, and the loader takes the real ones from that library.

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[^\n]* ([^ \n]+)\n" "void \\1(void) {}\n" source "${symbols}")
file(WRITE ${OUTPUT} "${source}")
