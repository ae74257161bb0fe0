; RUN: opt-mygpu -passes=mygpu-fold-launch-bounds -S %s | FileCheck %s

; CHECK-LABEL: @exact(
; CHECK-NEXT: range(i32 0, 8) i32 @llvm.mygpu.thread.id.y
; CHECK-NEXT: range(i32 0, 4) i32 @llvm.mygpu.warp.id
; CHECK-NEXT: @use(i32 8, i32 %y, i32 0, i32 %warp)
define spir_kernel void @exact() "mygpu-block-size"="16,8,1" {
  %size = call i32 @llvm.mygpu.block.size.y()
  %y = call i32 @llvm.mygpu.thread.id.y()
  %z = call i32 @llvm.mygpu.thread.id.z()
  %warp = call i32 @llvm.mygpu.warp.id()
  call void @use(i32 %size, i32 %y, i32 %z, i32 %warp)
  ret void
}

; CHECK-LABEL: @bounded(
; CHECK-NEXT: range(i32 1, 97) i32 @llvm.mygpu.block.size.y
; CHECK-NEXT: range(i32 0, 96) i32 @llvm.mygpu.thread.id.z
define spir_kernel void @bounded() "mygpu-max-threads"="96" {
  %size = call i32 @llvm.mygpu.block.size.y()
  %z = call i32 @llvm.mygpu.thread.id.z()
  ret void
}

; CHECK-LABEL: @unbounded(
; CHECK-NEXT: range(i32 0, 1024) i32 @llvm.mygpu.thread.id.y
define spir_kernel void @unbounded() {
  %y = call i32 @llvm.mygpu.thread.id.y()
  ret void
}

declare void @use(i32, i32, i32, i32)
declare i32 @llvm.mygpu.block.size.y()
declare i32 @llvm.mygpu.thread.id.y()
declare i32 @llvm.mygpu.thread.id.z()
declare i32 @llvm.mygpu.warp.id()
