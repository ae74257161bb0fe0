; Small functions are inlined, even with clang's attributes of -O0,
; and what is then dead goes.
; RUN: opt-mygpu -passes=mygpu-internalize,mygpu-inline -S %s | FileCheck %s \
; RUN:   --implicit-check-not=define --implicit-check-not=call

define void @leaf(ptr %p) noinline optnone {
  store i32 1, ptr %p
  ret void
}

@other_name = alias void (ptr), ptr @leaf

define linkonce_odr void @apply(ptr %f, ptr %p) {
  call void %f(ptr %p)
  ret void
}

; CHECK-LABEL: define spir_kernel void @through_a_pointer(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: store i32 1
define spir_kernel void @through_a_pointer(ptr %p) {
  call void @apply(ptr @leaf, ptr %p)
  call void @other_name(ptr %p)
  ret void
}

; The call graph does not show this recursion.
; CHECK-LABEL: define internal void @self_apply(
; CHECK-NEXT: call void %f(
define void @self_apply(ptr %f) {
  call void %f(ptr %f)
  ret void
}

; CHECK-LABEL: define spir_kernel void @endless(
; CHECK-NEXT: call void @self_apply(
define spir_kernel void @endless() {
  call void @self_apply(ptr @self_apply)
  ret void
}
