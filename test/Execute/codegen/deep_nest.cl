// Twenty regions are open at once, which is more than there are barrier registers.

// RUN: %run-case %s

#define ENTER(level) if (id > level) { *own += 2 * level;
#define LEAVE(level) *own += level + 1; }
#define FIVE(step, n) step((n)) step((n + 1)) step((n + 2)) step((n + 3)) step((n + 4))
#define BACK(step, n) step((n + 4)) step((n + 3)) step((n + 2)) step((n + 1)) step((n))

kernel void deep_nest(volatile global uint *out) {
  uint id = get_local_id(0);
  volatile global uint *own = out + id;
  *own = 0;
  FIVE(ENTER, 0) FIVE(ENTER, 5) FIVE(ENTER, 10) FIVE(ENTER, 15)
  BACK(LEAVE, 15) BACK(LEAVE, 10) BACK(LEAVE, 5) BACK(LEAVE, 0)
}
