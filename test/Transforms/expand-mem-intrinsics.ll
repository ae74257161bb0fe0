; RUN: opt-mygpu -passes=mygpu-expand-mem-intrinsics -S %s | FileCheck %s --implicit-check-not='call void'

; Every load comes before any store, because the ranges may overlap.
; CHECK-LABEL: @short_move(
; CHECK: load <4 x i32>
; CHECK: load i32
; CHECK: load i8
; CHECK: store <4 x i32>
; CHECK: store i32
; CHECK: store i8
define void @short_move(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr align 16 %to, ptr align 16 %from, i64 21, i1 false)
  ret void
}

; CHECK-LABEL: @long_fill(
; CHECK: alloca [1026 x i8], align 16
; CHECK: store <4 x i32> splat (i32 117901063)
; CHECK: br i1
; CHECK: store i16 1799
define void @long_fill() {
  %array = alloca [1026 x i8]
  call void @llvm.memset(ptr %array, i8 7, i64 1026, i1 false)
  ret void
}

; CHECK-LABEL: @variable_copy(
; CHECK: load <2 x i32>
; CHECK: load i8
define void @variable_copy(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy(ptr align 8 %to, ptr align 16 %from, i64 %n, i1 false)
  ret void
}
