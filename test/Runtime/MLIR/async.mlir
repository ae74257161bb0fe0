// Host threads of the async dialect hand work to one another through events.
// RUN: mlir-opt-22 %s --gpu-kernel-outlining --gpu-async-region \
// RUN: | mlir-opt-22 --pass-pipeline='builtin.module(gpu.module(convert-gpu-to-nvvm),nvvm-attach-target)' \
// RUN: | mlir-opt-22 --gpu-to-llvm --reconcile-unrealized-casts --gpu-module-to-binary=format=llvm \
// RUN:     --async-to-async-runtime --async-runtime-ref-counting --convert-async-to-llvm \
// RUN:     --convert-func-to-llvm --convert-arith-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts \
// RUN: | %mlir-run -O0 | FileCheck %s

func.func private @printMemrefI32(memref<*xi32>)

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %six = arith.constant 6 : i32
  %host = memref.alloc() : memref<3xi32>
  %filled, %future = async.execute -> !async.value<memref<3xi32>> {
    %buffer = gpu.alloc () : memref<3xi32>
    gpu.memset %buffer, %six : memref<3xi32>, i32
    async.yield %buffer : memref<3xi32>
  }
  %done = async.execute [%filled] (%future as %buffer : !async.value<memref<3xi32>>) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
      %factor = arith.index_cast %tx : index to i32
      %old = memref.load %buffer[%tx] : memref<3xi32>
      %new = arith.muli %old, %factor : i32
      memref.store %new, %buffer[%tx] : memref<3xi32>
      gpu.terminator
    }
    gpu.memcpy %host, %buffer : memref<3xi32>, memref<3xi32>
    async.yield
  }
  async.await %done : !async.token
  // CHECK: [0, 6, 12]
  %any = memref.cast %host : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}
