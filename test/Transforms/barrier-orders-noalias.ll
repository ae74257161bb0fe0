; Another thread may write a noalias buffer while this one waits at a barrier.
; RUN: opt-mygpu -O3 -S %s | FileCheck %s

; CHECK:      store i32 1
; CHECK:      @llvm.mygpu.barrier()
; CHECK:      [[AGAIN:%.*]] = load i32
; CHECK-NEXT: store i32 [[AGAIN]]
define ptx_kernel void @reload(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %again = load i32, ptr addrspace(1) %p
  store i32 %again, ptr addrspace(1) %out
  ret void
}
