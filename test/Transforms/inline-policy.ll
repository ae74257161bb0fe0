; What stays a call: noinline, and a large function whose copies would add too much.
; RUN: opt-mygpu -passes=mygpu-internalize,mygpu-inline -S %s \
; RUN:   -mygpu-inline-size=2 -mygpu-inline-growth=4 | FileCheck %s --implicit-check-not=call

define void @small(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; It is large only once the others are in it.
define void @large(ptr %p) {
  call void @small(ptr %p)
  call void @small(ptr %p)
  ret void
}

define void @large_but_alone(ptr %p) {
  call void @small(ptr %p)
  call void @small(ptr %p)
  ret void
}

define void @refuses() noinline {
  ret void
}

; CHECK-LABEL: define spir_kernel void @k(
; CHECK-COUNT-2: call void @large(
; CHECK: call void @refuses(
define spir_kernel void @k(ptr %p) {
  call void @large(ptr %p)
  call void @large(ptr %p)
  call void @large_but_alone(ptr %p)
  call void @refuses()
  ret void
}
