// OpenCL's printf, at both ends of the optimizer.
// RUN: mygpu-cc -w -O0 %s -o %t.mgo
// RUN: mygpu-run %t.mgo formats --grid 1 --block 1 i32:-7 f32:1.5 | FileCheck %s --match-full-lines --strict-whitespace
// RUN: mygpu-cc -w -O3 %s -o %t.mgo
// RUN: mygpu-run %t.mgo formats --grid 1 --block 1 i32:-7 f32:1.5 | FileCheck %s --match-full-lines --strict-whitespace
// RUN: mygpu-run %t.mgo threads --grid 2 --block 3 | FileCheck %s --check-prefix=THREADS
// RUN: mygpu-run %t.mgo threads --grid 2 --block 3 --json - 2> %t.txt | %python -m json.tool
// RUN: FileCheck %s --check-prefix=THREADS < %t.txt
// RUN: not mygpu-run %t.mgo fault --grid 1 --block 1 u64:0 | FileCheck %s --check-prefix=FAULT
// RUN: mygpu-cc -w -mcpu=mg64 %s -o %t.mgo
// RUN: mygpu-run %t.mgo threads --grid 2 --block 3 | FileCheck %s --check-prefix=THREADS

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void formats(int i, float x) {
  // CHECK:-7 4294967289 -7 f9 FFF9 -30064771072 011|   -7|-7   |-0007|+7
  printf("%d %u %hhi %hhx %hX %ld %#o|%5d|%-5d|%05d|%+d\n", i, i, (char)i, i, i,
         (long)i << 32, 9, i, i, i, -i);
  // CHECK-NEXT:1.500000 1.50e+00 1.5 0x1.8p+0 1.5 inf  1.500
  printf("%f %.2e %g %a %g %f %*.*f\n", x, x, (double)x, x, (half)x, x / 0, 6, 3, x);
  // CHECK-NEXT:A text te|  text|100%
  printf("%c %s %.2s|%6s|100%%\n", 'A', "text", "text", "text");
  // CHECK-NEXT:1.50,3.00,4.50,6.00 1,2,f9 -7,-7 1.5,2.5 1.5,2,3 5
  printf("%.2v4hlf %v3hhx %v2ld %v2hg %v3lg %d\n", x * (float4)(1, 2, 3, 4),
         (uchar3)(1, 2, i), (long2)i, (half2)(x, 2.5), (double3)(x, 2, 3), 5);
  // CHECK-NEXT:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,-7
  int status = printf("%v16hld\n", (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, i));
  // What is no conversion is printed as it stands, and takes no argument.
  // CHECK-NEXT:%n %v5d 0
  printf("%n %v5d %d\n", status);
}

// THREADS:      0 of 0
// THREADS-NEXT: 1 of 0
// THREADS-NEXT: 2 of 0
// THREADS-NEXT: 0 of 1
// THREADS-NEXT: 1 of 1
// THREADS-NEXT: 2 of 1
kernel void threads(void) { printf("%lu of %lu\n", get_local_id(0), get_group_id(0)); }

// FAULT: before the fault
kernel void fault(global int *p) {
  printf("before the fault\n");
  *p = 1;
}
