// What a kernel can do, whether or not MLIR has optimized it.
// RUN: %lower %s | %mlir-run | FileCheck %s
// RUN: %lower-O0 %s | env MYGPU_SHUFFLE=1 %mlir-run | FileCheck %s

#workgroup = #gpu.address_space<workgroup>
#private = #gpu.address_space<private>

module attributes {gpu.container_module} {
gpu.module @kernels {
  memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>

  // The block's last warp is not whole.
  gpu.func @reduce() kernel {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %c13 = arith.constant 13 : index
    %row = arith.muli %y, %c13 : index
    %index = arith.addi %row, %x : index
    %i = arith.index_cast %index : index to i32
    %f = arith.sitofp %i : i32 to f32
    %sum = gpu.all_reduce add %f uniform {} : (f32) -> f32
    %most = gpu.all_reduce maxsi %i uniform {} : (i32) -> i32
    %mixed = gpu.all_reduce %i uniform {
    ^bb0(%a: i32, %b: i32):
      %c = arith.xori %a, %b : i32
      gpu.yield %c : i32
    } : (i32) -> i32
    %c77 = arith.constant 77 : index
    %speaks = arith.cmpi eq, %index, %c77 : index
    scf.if %speaks {
      gpu.printf "reduce %g %d %d\n", %sum, %most, %mixed : f32, i32, i32
    }
    gpu.return
  }

  gpu.func @heap(%length : index) kernel {
    %x = gpu.thread_id x
    %cells = memref.alloc(%length) {alignment = 64} : memref<?xindex>
    memref.store %length, %cells[%x] : memref<?xindex>
    gpu.barrier
    %back = memref.load %cells[%x] : memref<?xindex>
    gpu.printf "heap %lld\n", %back : index
    memref.dealloc %cells : memref<?xindex>
    gpu.return
  }

  gpu.func @shuffle() kernel {
    %lane = gpu.lane_id
    %i = arith.index_cast %lane : index to i32
    %c4 = arith.constant 4 : i32
    %width = arith.constant 13 : i32
    %xor, %xor_valid = gpu.shuffle xor %i, %c4, %width : i32
    %warp = arith.constant 32 : i32
    %up, %up_valid = gpu.shuffle up %i, %c4, %warp : i32
    %down, %down_valid = gpu.shuffle down %i, %c4, %width : i32
    %idx, %idx_valid = gpu.shuffle idx %i, %c4, %width : i32
    gpu.printf "lane %d: %d %d, %d %d, %d %d, %d\n", %i, %xor, %xor_valid, %up, %up_valid,
        %down, %down_valid, %idx : i32, i32, i1, i32, i1, i32, i1, i32
    gpu.return
  }

  // The three kinds of memory do not overlap.
  gpu.func @memories() workgroup(%fixed: memref<4xi32, #workgroup>)
                       private(%own: memref<4xi32, #private>) kernel {
    %x = gpu.thread_id x
    %c3 = arith.constant 3 : index
    %c64 = arith.constant 64 : index
    %mirror = arith.subi %c3, %x : index
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #workgroup>
    %sized = memref.view %bytes[%c64][] : memref<?xi8, #workgroup> to memref<4xi32, #workgroup>
    %primes = memref.get_global @primes : memref<4xi32>
    %prime = memref.load %primes[%x] : memref<4xi32>
    %square = arith.muli %prime, %prime : i32
    %cube = arith.muli %square, %prime : i32
    memref.store %prime, %fixed[%x] : memref<4xi32, #workgroup>
    memref.store %square, %sized[%x] : memref<4xi32, #workgroup>
    memref.store %cube, %own[%mirror] : memref<4xi32, #private>
    gpu.barrier
    %a = memref.load %fixed[%mirror] : memref<4xi32, #workgroup>
    %b = memref.load %sized[%mirror] : memref<4xi32, #workgroup>
    %c = memref.load %own[%mirror] : memref<4xi32, #private>
    gpu.printf "memories %d %d %d\n", %a, %b, %c : i32, i32, i32
    gpu.return
  }

  gpu.func @atomics(%sum: memref<f32>, %most: memref<i64>, %halves: memref<f16>) kernel {
    %index = gpu.global_id x
    %i = arith.index_cast %index : index to i64
    %f = arith.sitofp %i : i64 to f32
    %one = arith.constant 1.0 : f16
    %a = memref.atomic_rmw addf %f, %sum[] : (f32, memref<f32>) -> f32
    %b = memref.atomic_rmw maxs %i, %most[] : (i64, memref<i64>) -> i64
    %c = memref.atomic_rmw addf %one, %halves[] : (f16, memref<f16>) -> f16
    gpu.return
  }

  gpu.func @scalars(%flag: i1, %byte: i8, %short: i16, %half: f16, %double: f64) kernel {
    cf.assert %flag, "holds"
    gpu.printf "scalars %d %d %d %g %g\n", %flag, %byte, %short, %half, %double
        : i1, i8, i16, f16, f64
    gpu.return
  }

  // More calls than the stack has room for buffers.
  gpu.func @chatter(%rounds: index) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %rounds step %c1 {
      gpu.printf "%ld%ld%ld%ld\n", %i, %i, %i, %i : index, index, index, index
    }
    gpu.return
  }
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c13 = arith.constant 13 : index
  // CHECK: reduce 4095 90 91
  gpu.launch_func @kernels::@reduce blocks in (%c1, %c1, %c1) threads in (%c13, %c7, %c1)

  // CHECK-DAG: lane 0: 4 1, 0 0, 4 1, 4
  // CHECK-DAG: lane 8: 12 1, 4 1, 12 1, 4
  // CHECK-DAG: lane 9: 9 0, 5 1, 9 0, 4
  gpu.launch_func @kernels::@shuffle blocks in (%c1, %c1, %c1) threads in (%c13, %c1, %c1)

  // CHECK-DAG: memories 7 49 8
  // CHECK-DAG: memories 2 4 343
  %bytes = arith.constant 80 : i32
  gpu.launch_func @kernels::@memories blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
      dynamic_shared_memory_size %bytes

  %sum = gpu.alloc host_shared () : memref<f32>
  %most = gpu.alloc host_shared () : memref<i64>
  %halves = gpu.alloc host_shared () : memref<f16>
  %f32 = arith.constant 0.0 : f32
  %i64 = arith.constant -1 : i64
  %half = arith.constant 1.5 : f16
  memref.store %f32, %sum[] : memref<f32>
  memref.store %i64, %most[] : memref<i64>
  memref.store %half, %halves[] : memref<f16>
  gpu.launch_func @kernels::@atomics blocks in (%c7, %c1, %c1) threads in (%c13, %c1, %c1)
      args(%sum : memref<f32>, %most : memref<i64>, %halves : memref<f16>)
  // CHECK: 4095
  // CHECK-NEXT: 90
  // CHECK-NEXT: 92.5
  %a = memref.load %sum[] : memref<f32>
  vector.print %a : f32
  %b = memref.load %most[] : memref<i64>
  vector.print %b : i64
  %c = memref.load %halves[] : memref<f16>
  vector.print %c : f16

  // CHECK: scalars 1 -2 -300 1.5 1e+300
  %flag = arith.constant true
  %byte = arith.constant -2 : i8
  %short = arith.constant -300 : i16
  %double = arith.constant 1.0e300 : f64
  gpu.launch_func @kernels::@scalars blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
      args(%flag : i1, %byte : i8, %short : i16, %half : f16, %double : f64)

  // CHECK: heap 13
  gpu.launch_func @kernels::@heap blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
      args(%c13 : index)

  // CHECK: 599599599599
  %rounds = arith.constant 600 : index
  gpu.launch_func @kernels::@chatter blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
      args(%rounds : index)
  return
}
}
