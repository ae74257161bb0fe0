// RUN: mlir-opt-22 %s --gpu-kernel-outlining --convert-gpu-to-nvvm=has-redux=true \
// RUN: | %lower | %mlir-run | FileCheck %s

// RUN: mlir-opt-22 %s --gpu-kernel-outlining --convert-gpu-to-nvvm=has-redux=true \
// RUN:   --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo \
// RUN: | %lower | env MYGPU_PROCESSOR=mg16 not %mlir-run 2>&1 | FileCheck %s --check-prefix=NARROW

// CHECK-DAG: 31: 496 -31
// CHECK-DAG: 32: 1520 -63
func.func @main() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %zero = arith.constant 0 : i32
    %own = arith.index_cast %tx : index to i32
    %negated = arith.subi %zero, %own : i32
    // NARROW: subgroup-reduce.mlir:[[#@LINE+1]]:{{.*}} 'llvm.nvvm.redux.sync.add' needs warps of 32 lanes, but those of mg16 have 16
    %sum = gpu.subgroup_reduce add %own uniform : (i32) -> i32
    %least = gpu.subgroup_reduce minsi %negated uniform : (i32) -> i32
    gpu.printf "%d: %d %d\n", %own, %sum, %least : i32, i32, i32
    gpu.terminator
  }
  return
}
