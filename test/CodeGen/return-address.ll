; The return address crosses the call in a callee-saved register, and must leave
; it before the epilogue restores that register.

; RUN: llc-mygpu -mygpu-balance=false -start-before=mygpu-prepare-selection %s -o - | FileCheck %s

; CHECK-LABEL: caller:
; CHECK:       mov [[KEPT:r[0-9]+]], r14
; CHECK:       call r14, callee
; CHECK:       mov r14, [[KEPT]]
; CHECK:       ldp.b32 [[KEPT]],
; CHECK:       ret r14
define void @caller() {
  call void @callee()
  ret void
}

define void @callee() {
  ret void
}
