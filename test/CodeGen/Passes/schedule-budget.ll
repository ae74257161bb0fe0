; Sixty-four loads could all issue at once. The scheduler says what budget it
; chose, and under a cap it holds loads back, so that nothing spills.

; RUN: llc-mygpu -verify-machineinstrs -pass-remarks-analysis=mygpu-schedule %s -o %t.s 2> %t.remarks
; RUN: cat %t.remarks %t.s | FileCheck %s
; CHECK:     remark: {{.*}}a budget of {{[1-9][0-9]+}} registers leaves room for {{[1-9][0-9]*}} warps
; CHECK:     .registers
; CHECK-NOT: .spill_bytes

; RUN: llc-mygpu -verify-machineinstrs -mygpu-max-registers=24 %s -o - | FileCheck %s --check-prefix=CAP
; CAP:     .registers {{(1[0-9]|2[0-4])$}}
; CAP-NOT: .spill_bytes

define spir_kernel void @k(ptr addrspace(1) %all) {
  %id = call i32 @llvm.mygpu.thread.id.x()
  %at = getelementptr [64 x float], ptr addrspace(1) %all, i32 %id
  %values = load <64 x float>, ptr addrspace(1) %at, align 4
  %sum = call float @llvm.vector.reduce.fadd(float 0.0, <64 x float> %values)
  store float %sum, ptr addrspace(1) %at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
