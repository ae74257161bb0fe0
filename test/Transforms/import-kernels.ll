; Kernels, launch bounds and scopes take our spelling.
; RUN: opt-mygpu -passes=mygpu-import-nvvm -S %s | FileCheck %s \
; RUN:   --implicit-check-not=nvvm. --implicit-check-not=target-cpu

target triple = "nvptx64-nvidia-cuda"

$template = comdat any

; CHECK: @tile = {{.*}} align 16
; CHECK: @odd = {{.*}} align 4
@tile = internal addrspace(3) global [64 x float] undef, align 4
@odd = internal addrspace(3) global [63 x float] undef, align 4

; CHECK: define weak_odr spir_kernel void @template() [[BOUNDS:#[0-9]+]]
define linkonce_odr ptx_kernel void @template() #0 comdat {
  ret void
}

; CHECK: define spir_kernel void @annotated() [[ANNOTATED:#[0-9]+]]
define void @annotated() {
  ret void
}

; CHECK: define spir_kernel void @opencl(ptr %p) [[SHAPE:#[0-9]+]]
; CHECK-NEXT: syncscope("block") monotonic
; CHECK-NEXT: fence syncscope("device") acquire
; CHECK-NEXT: fence release
define ptx_kernel void @opencl(ptr %p) !reqd_work_group_size !1 {
  %old = atomicrmw add ptr %p, i32 1 syncscope("workgroup") monotonic
  fence syncscope("agent") acquire
  fence syncscope("unheard-of") release
  ret void
}

; CHECK-LABEL: @calls_a_kernel(
; CHECK-NEXT: atomicrmw
define ptx_kernel void @calls_a_kernel(ptr %p) {
  call ptx_kernel void @opencl(ptr %p)
  ret void
}

; CHECK-DAG: [[BOUNDS]] = { "mygpu-max-registers"="40" "mygpu-max-threads"="128" "mygpu-min-blocks"="2" "no-builtins" }
; CHECK-DAG: [[ANNOTATED]] = { "mygpu-max-threads"="96"
; CHECK-DAG: [[SHAPE]] = { "mygpu-block-size"="16,8,1"
attributes #0 = { "nvvm.maxntid"="32,4" "nvvm.minctasm"="2" "nvvm.maxnreg"="40" "target-cpu"="sm_80" }

!nvvm.annotations = !{!0}
!0 = !{ptr @annotated, !"kernel", i32 1, !"maxntidx", i32 96}
!1 = !{i32 16, i32 8, i32 1}
