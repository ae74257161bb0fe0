#include <stdio.h>
#include <stdlib.h>

// Codes are numbers here, as the vendors' manuals give them.
#define EQUAL(found, wanted) expectEqual(#found, (long long)(found), (long long)(wanted), __LINE__)
#define OK(call) expectEqual(#call, call, 0, __LINE__)
#define TRUE(condition) expectEqual(#condition, bool(condition), 1, __LINE__)

inline void expectEqual(const char *text, long long found, long long wanted, int line) {
  if (found == wanted)
    return;
  fprintf(stderr, "line %d: %s is %lld, not %lld\n", line, text, found, wanted);
  _Exit(1);
}
