; Thirty-two values are live at once. They spill only under a cap, whatever sets
; it, and the descriptor then owns up to it.

; RUN: llc-mygpu -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,FREE
; RUN: llc-mygpu -verify-machineinstrs -mygpu-max-registers=16 %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CAPPED
; RUN: llc-mygpu -O0 -verify-machineinstrs -mygpu-max-registers=16 %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CAPPED
; RUN: sed 's/nounwind/"mygpu-max-registers"="16"/' %s | llc-mygpu -verify-machineinstrs \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CAPPED

; CHECK-LABEL: k:
; FREE-NOT:    stp
; CAPPED-NOT:  {{[ []r(1[6-9]|[2-9][0-9])}}
; CAPPED:      .Lfunc_end0:
; CHECK:       .kernel k
; FREE-NEXT:   .registers {{3[2-9]|4[0-9]}}
; FREE-NOT:    _bytes
; CAPPED-NEXT: .registers 1{{[0-6]$}}
; CAPPED:      .spill_bytes {{[1-9][0-9]+}}

; Two blocks of 1024 threads leave each thread 32 registers.
; RUN: sed 's/nounwind/"mygpu-max-threads"="1024" "mygpu-min-blocks"="2"/' %s \
; RUN:   | llc-mygpu -verify-machineinstrs | FileCheck %s --check-prefix=BOUNDS
; BOUNDS: .registers {{2[0-9]|3[0-2]$}}
; BOUNDS: .spill_bytes

define spir_kernel void @k(ptr addrspace(1) %all) nounwind {
  %id = call i32 @llvm.mygpu.thread.id.x()
  %at = getelementptr <32 x i32>, ptr addrspace(1) %all, i32 %id
  %values = load volatile <32 x i32>, ptr addrspace(1) %at
  store volatile <32 x i32> %values, ptr addrspace(1) %at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
