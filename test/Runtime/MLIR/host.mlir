// Memory, streams and tokens.
// RUN: %lower %s | %mlir-run | FileCheck %s
// RUN: %lower %s | env MYGPU_PROCESSOR=mg10 %mlir-run | FileCheck %s
// RUN: %lower %s | env MYGPU_PROCESSOR=mg64 %mlir-run | FileCheck %s

!words = memref<?xi32>

func.func private @printMemrefI32(memref<*xi32>)
func.func private @mgpuMemGetDeviceMemRef1dInt32(!words) -> !words

func.func @print(%words: !words) {
  %any = memref.cast %words : !words to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

// Adds to each word its index.
func.func @count(%words: !words, %size: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %index = arith.index_cast %bx : index to i32
    %old = memref.load %words[%bx] : !words
    %new = arith.addi %old, %index : i32
    memref.store %new, %words[%bx] : !words
    gpu.terminator
  }
  return
}

func.func @copies() {
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %short = arith.constant -300 : i16
  %host = memref.alloc(%c4) : !words
  %shorts = memref.alloc() : memref<3xi16>
  %t0 = gpu.wait async
  %first, %t1 = gpu.alloc async [%t0] (%c4) : !words
  %second, %t2 = gpu.alloc async [%t1] (%c4) : !words
  %third, %t3 = gpu.alloc async [%t2] () : memref<3xi16>
  %t4 = gpu.memset async [%t3] %first, %seven : !words, i32
  gpu.wait [%t4]
  call @count(%first, %c4) : (!words, index) -> ()

  // Two streams join, and one of them has been waited for already.
  %u0 = gpu.wait async
  %u1 = gpu.memset async [%u0] %third, %short : memref<3xi16>, i16
  %t5 = gpu.memcpy async [%t4] %second, %first : !words, !words
  %joined = gpu.wait async [%t5, %u1]
  %t6 = gpu.memcpy async [%joined] %host, %second : !words, !words
  %t7 = gpu.memcpy async [%t6] %shorts, %third : memref<3xi16>, memref<3xi16>
  %t8 = gpu.dealloc async [%t7] %second : !words
  gpu.wait [%t7, %t8]
  // CHECK: [7, 8, 9, 10]
  call @print(%host) : (!words) -> ()
  // CHECK: ( -300, -300, -300 )
  %c0 = arith.constant 0 : index
  %filled = vector.load %shorts[%c0] : memref<3xi16>, vector<3xi16>
  vector.print %filled : vector<3xi16>

  %shared = gpu.alloc host_shared (%c4) : !words
  %v0 = gpu.wait async
  %v1 = gpu.memcpy async [%v0] %first, %host : !words, !words
  %v2 = gpu.memcpy async [%v1] %shared, %first : !words, !words
  gpu.wait [%v2]
  call @count(%shared, %c4) : (!words, index) -> ()
  // CHECK: [7, 9, 11, 13]
  call @print(%shared) : (!words) -> ()
  %w0 = gpu.wait async
  %w1 = gpu.dealloc async [%w0] %shared : !words
  gpu.wait [%w1]
  return
}

memref.global @six : memref<6xi32> = dense<10>

// The whole buffer stays in reach, though a view of it comes and goes.
func.func @overlapping() {
  %c6 = arith.constant 6 : index
  %six = memref.get_global @six : memref<6xi32>
  %view = memref.subview %six[1] [2] [3] : memref<6xi32> to memref<2xi32, strided<[3], offset: 1>>
  %part = memref.cast %view : memref<2xi32, strided<[3], offset: 1>> to memref<*xi32>
  %whole = memref.cast %six : memref<6xi32> to memref<*xi32>
  %words = memref.cast %six : memref<6xi32> to !words
  gpu.host_register %part : memref<*xi32>
  gpu.host_register %whole : memref<*xi32>
  gpu.host_register %whole : memref<*xi32>
  gpu.host_unregister %part : memref<*xi32>
  %seen = call @mgpuMemGetDeviceMemRef1dInt32(%words) : (!words) -> !words
  call @count(%seen, %c6) : (!words, index) -> ()
  // CHECK: [10, 11, 12, 13, 14, 15]
  call @print(%words) : (!words) -> ()
  return
}

// malloc hands out bytes that are still registered. The first round is empty.
func.func @reused() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %one = arith.constant 1 : i32
  scf.for %size = %c0 to %c9 step %c1 {
    %words = memref.alloc(%size) : !words
    %any = memref.cast %words : !words to memref<*xi32>
    gpu.host_register %any : memref<*xi32>
    %t0 = gpu.wait async
    %t1 = gpu.memset async [%t0] %words, %one : !words, i32
    gpu.wait [%t1]
    func.call @count(%words, %size) : (!words, index) -> ()
    func.call @print(%words) : (!words) -> ()
    memref.dealloc %words : !words
  }
  // CHECK: [1, 2, 3]
  // CHECK: [1, 2, 3, 4, 5, 6, 7, 8]
  return
}

func.func @main() {
  %device = arith.constant 0 : i32
  gpu.set_default_device %device
  call @copies() : () -> ()
  call @overlapping() : () -> ()
  call @reused() : () -> ()

  // CHECK: nothing waits for this
  %c1 = arith.constant 1 : index
  %t0 = gpu.wait async
  %t1 = gpu.launch async [%t0] blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    gpu.printf "nothing waits for this\n"
    gpu.terminator
  }
  return
}
