// What a program of Csmith's needs, with no C library. On the host it prints
// its checksum, and on the device it is a kernel that stores it.

#include <limits.h>
#include <stdint.h>

#define STATIC static
#define FUNC_NAME(Name) safe_##Name
#define UNDEFINED(Value) (Value)
#define LOG_INDEX
#define LOG_EXEC
#define UNSAFE_FLOAT // No program has floats.
#include <safe_math.h>

static uint64_t Checksum;

#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(...)
#define transparent_crc(Value, ...)                                            \
  (Checksum = (Checksum ^ (uint64_t)(Value)) * 0x100000001b3)

static int program(void);

#ifdef __NVPTX__
__attribute__((device_kernel)) void kernel(uint64_t *Result) {
  program();
  *Result = Checksum;
}
#else
int main(void) {
  program();
  __builtin_printf("%lx\n", Checksum);
  return 0; // In freestanding code, main is an ordinary function.
}
#endif

#define main program
#define printf(...)
