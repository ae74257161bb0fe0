// mygpu-check knows what gpu.alloc has given out, and MLIR's own lines.

// RUN: mlir-opt-22 %s --gpu-kernel-outlining --convert-gpu-to-nvvm \
// RUN:   --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo \
// RUN: | %lower --mlir-print-debuginfo | not mygpu-check %mlir-run 2>&1 | FileCheck %s

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %start = gpu.wait async
  %in, %first = gpu.alloc async [%start] () : memref<64xf32>
  %out, %second = gpu.alloc async [%first] () : memref<64xf32>
  gpu.wait [%second]
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    // CHECK-DAG: mygpu-check: uninitialized: {{.*}}check.mlir:[[#@LINE+1]]:
    %value = memref.load %in[%tx] : memref<64xf32>
    memref.store %value, %out[%tx] : memref<64xf32>
    gpu.barrier
    %number = arith.index_cast %tx : index to i32
    %own = arith.sitofp %number : i32 to f32
    // CHECK-DAG: mygpu-check: race: {{.*}}check.mlir:[[#@LINE+1]]:
    memref.store %own, %in[%c0] : memref<64xf32>
    gpu.terminator
  }
  // CHECK: 2 findings in 1 kernel
  return
}
