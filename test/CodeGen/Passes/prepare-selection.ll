; Arguments other than pointers become loads from the bank, and a long block is
; cut into pieces. An alloca stays in the entry block, where it is static.

; RUN: llc-mygpu -O0 -mygpu-max-block-size=3 -stop-after=mygpu-prepare-selection %s -o - \
; RUN:   | FileCheck %s

; CHECK-LABEL: define {{.*}} @k(
; CHECK-NEXT:  alloca
; CHECK:       [[A:%[0-9]+]] = load i32, ptr addrspace(101) inttoptr (i64 264 {{.*}}!invariant.load
; CHECK-NOT:   addrspace(101)
; CHECK:       br label
; CHECK:       store volatile i32 [[A]], ptr addrspace(1) %out
; CHECK:       ret void
define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %unused) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %slot
  store volatile i32 2, ptr addrspace(5) %slot
  store volatile i32 3, ptr addrspace(5) %slot
  store volatile i32 4, ptr addrspace(5) %slot
  store volatile i32 %a, ptr addrspace(1) %out
  ret void
}
