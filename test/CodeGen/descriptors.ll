; A descriptor's figures are those of its own kernel, and a launcher relies on each.

; RUN: llc-mygpu -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc-mygpu -O0 -verify-machineinstrs %s -o - | FileCheck %s

@tile = internal addrspace(3) global [100 x float] poison, align 4

; CHECK-LABEL: .kernel empty
; CHECK-NOT:   _bytes
; CHECK:       .end_kernel
define spir_kernel void @empty() {
  ret void
}

; CHECK-LABEL: .kernel memory
; CHECK:       .shared_bytes 400
; CHECK-NEXT:  .stack_bytes 120
; CHECK-NOT:   .spill_bytes
; CHECK:       .end_kernel
define spir_kernel void @memory(i32 %i) {
  %array = alloca [30 x float], align 4
  %private = getelementptr float, ptr %array, i32 %i
  %shared = getelementptr float, ptr addrspace(3) @tile, i32 %i
  store volatile float 1.0, ptr %private
  store volatile float 1.0, ptr addrspace(3) %shared
  ret void
}

; CHECK-LABEL: .kernel bounds
; CHECK:       .max_threads 256
; CHECK:       .min_blocks 3
define spir_kernel void @bounds() "mygpu-max-threads"="256" "mygpu-min-blocks"="3" {
  ret void
}

; CHECK-LABEL: .kernel shape
; CHECK:       .max_threads 64
; CHECK-NEXT:  _x 8
; CHECK-NEXT:  _y 4
; CHECK-NEXT:  _z 2
define spir_kernel void @shape() "mygpu-block-size"="8,4,2" {
  ret void
}

; CHECK-LABEL: .kernel arguments
; CHECK:       .argument integer, offset=256, size=1
; CHECK-NEXT:  .argument float, offset=258, size=2
; CHECK-NEXT:  .argument shared, offset=260, size=4
; CHECK-NEXT:  .argument constant, offset=264, size=8
; CHECK-NEXT:  .argument bytes, offset=272, size=16
; CHECK-NEXT:  .argument bytes, offset=288, size=12
; CHECK-NEXT:  .end_kernel
define spir_kernel void @arguments(i8 %a, half %b, ptr addrspace(3) %c, ptr addrspace(4) %d,
                                   <3 x float> %e, ptr byval([3 x i32]) align 4 %f) {
  ret void
}
