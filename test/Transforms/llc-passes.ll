; llc knows the IR passes by name, and they leave what selection expects even of
; a function that may not be optimized.
; RUN: llc-mygpu -O0 -stop-after=mygpu-layout-shared-memory %s -o - | FileCheck %s
; RUN: llc-mygpu -O3 -stop-after=mygpu-layout-shared-memory %s -o - | FileCheck %s

; CHECK:     define spir_kernel void @k(
; CHECK:     alloca [8 x float], align 16, addrspace(5)
; CHECK-NOT: {{fdiv|udiv|call void @llvm.mem|@helper|@__mygpu|call .*nvvm}}
; CHECK:     ret void
define void @helper(ptr %p, i32 %i) noinline optnone {
  %array = alloca [8 x float]
  call void @llvm.memcpy(ptr %array, ptr align 4 %p, i64 32, i1 false)
  %index = udiv i32 %i, 7
  %at = getelementptr float, ptr %array, i32 %index
  %x = load float, ptr %at
  %y = fdiv float 1.0, %x
  store float %y, ptr %p
  ret void
}

define ptx_kernel void @k(ptr %p) noinline optnone {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @helper(ptr %p, i32 %i)
  ret void
}
