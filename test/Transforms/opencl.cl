// What the driver's optimizer leaves of OpenCL's built-ins.
// RUN: mygpu-cc -O3 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=@_Z

// CHECK-LABEL: define {{.*}} @narrow_index(
// CHECK-NOT: {{(add|mul|shl|ashr) .*i64}}
// CHECK: ret void
kernel void narrow_index(global float *data) {
  int i = get_global_id(0);
  data[i] = 0;
}

// The word must not be split into four loads of a byte.
// CHECK-LABEL: define {{.*}} @packed_bytes(
// CHECK-NOT: load i8
// CHECK: ret void
kernel void packed_bytes(global int *data) {
  char4 bytes = as_char4(data[1]);
  data[0] = bytes.x * bytes.y + bytes.z * bytes.w;
}

// `restrict` says nothing of other work-items.
// CHECK-LABEL: define {{.*}} @reload(
// CHECK: @llvm.mygpu.barrier()
// CHECK: load i32
kernel void reload(global int *restrict data, global int *restrict out) {
  data[0] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[0] = data[0];
}
