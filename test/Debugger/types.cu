// Values of each kind of type, in each kind of memory, and through real calls.

// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: mygpu-cc -g -O0 k.cu -o k.mgo && %npy make a.npy 'arange(64, dtype=float32) / 4'
// RUN: mygpu-run --debug k.mgo k --grid 2 --block 64 in:a.npy -x k.gdb \
// RUN:   | FileCheck k.gdb --match-full-lines

//--- k.cu
enum Colour { Red, Green = -2 };
struct Base { short id; };
struct Shape : Base {
  float2 corner;
  Colour colour;
  int small : 3;
  unsigned wide : 11;
  union { bool flag; unsigned char raw; };
  Shape *next;
  __device__ __noinline__ int weigh(const int &by, int depth) {
    if (depth)
      return weigh(by, depth - 1) + 1;
    return id * by;
  }
};
namespace space { __device__ long long table[2][3] = {{1, 2, 3}, {-4, 5, 1LL << 40}}; }
__constant__ double scale = 0.1;

extern "C" __global__ void k(float *a) {
  __shared__ float tile[64];
  const char *word = "hi\n";
  int t = threadIdx.x;
  tile[t] = a[t] * scale + space::table[0][0];
  Shape last = {{7}}, shape = {{short(t)}, {1.5f, -2}, Green, -3, 2000, {true}, &last};
  float *own = &tile[t];
  {
    int t = 5;
    __syncthreads();
    *own += shape.weigh(t, 2) + word[0];
  }
}

//--- k.gdb
break weigh if depth == 0 && id == 33 && blockIdx.x == 1
run
backtrace
# CHECK:      #0 weigh (this={{0x[0-9a-f]+}}, by=..., depth=0) at k.cu:19
# CHECK-NEXT: #1 weigh (this={{0x[0-9a-f]+}}, by=..., depth=1) at k.cu:20
# CHECK-NEXT: #2 weigh (this={{0x[0-9a-f]+}}, by=..., depth=2) at k.cu:20
# CHECK-NEXT: #3 k (a=0x100000000) at k.cu:37
print by * next->id
# CHECK-NEXT: by * next->id = 35
print *this
# CHECK-NEXT: *this = {{[{][{]}}id = 33}, corner = {x = 1.5, y = -2}, colour = Green, small = -3, wide = 2000, {flag = true, raw = 1 '\001'}, next = {{0x[0-9a-f]+}}}
print colour == Green && !next->next
# CHECK-NEXT: colour == Green && !next->next = true
print space::table
# CHECK-NEXT: space::table = {{[{][{]}}1, 2, 3}, {-4, 5, 1099511627776}}
print scale
# CHECK-NEXT: scale = 0.1

frame 3
print t
# CHECK:      t = 5
print word
# CHECK-NEXT: word = {{0x[0-9a-f]+}} "hi\n"
print a[2]@3
# CHECK-NEXT: a[2]@3 = {0.5, 0.75, 1}
print own - tile
# CHECK-NEXT: own - tile = 33
print *own
# CHECK-NEXT: *own = 1.825
print sizeof tile / sizeof(tile[0]) + sizeof(Shape)
# CHECK-NEXT: {{.*}} = 96
print ((Shape *)&shape)->corner.y
# CHECK-NEXT: {{.*}} = -2
whatis space::table[1]
# CHECK-NEXT: type = long long[3]

# Shared memory is watched in this block, whichever thread writes it.
delete
watch tile[40]
continue
# CHECK:      Watchpoint 2, block (1,0,0), thread (40,0,0): tile[40] was written at k.cu:37
# CHECK-NEXT: Old value = 2
# CHECK-NEXT: New value = 308
