; A device function gets the limits of every kernel that can reach it, and is
; known not to wait only if nothing that it can reach does.
; RUN: opt-mygpu -passes=mygpu-propagate-attributes -S %s | FileCheck %s

declare void @llvm.mygpu.warp.sync(i32)
@table = global ptr @pointed_at

; CHECK: define void @of_one() [[ONE:#[0-9]+]]
define void @of_one() {
  %own = alloca i32
  %x = load volatile i32, ptr %own
  store i32 %x, ptr @table
  atomicrmw add ptr @table, i32 1 monotonic
  ret void
}

; CHECK: define void @of_both() [[BOTH:#[0-9]+]]
define void @of_both() {
  call void @of_both()
  ret void
}

; CHECK: define void @pointed_at() [[WAITS:#[0-9]+]]
define void @pointed_at() {
  call void @llvm.mygpu.warp.sync(i32 -1)
  ret void
}

; CHECK: define void @through_pointer(ptr %f) [[WAITS]]
define void @through_pointer(ptr %f) {
  call void %f()
  ret void
}

; CHECK: define i32 @polls(ptr %flag) [[POLLS:#[0-9]+]]
define i32 @polls(ptr %flag) "mygpu-never-waits" {
  %x = load atomic i32, ptr %flag monotonic, align 4
  ret i32 %x
}

define spir_kernel void @shaped() "mygpu-block-size"="32,32" {
  call void @of_one()
  call void @of_both()
  ret void
}

define spir_kernel void @capped(ptr %p) "mygpu-max-registers"="24" "mygpu-max-threads"="64" {
  call void @of_both()
  call void @through_pointer(ptr %p)
  call i32 @polls(ptr %p)
  ret void
}

; CHECK: [[ONE]] = { "mygpu-block-size"="32,32" "mygpu-max-registers"="64" "mygpu-never-waits" }
; CHECK: [[BOTH]] = { "mygpu-max-registers"="24" "mygpu-max-threads"="1024" "mygpu-never-waits" }
; CHECK: [[WAITS]] = { "mygpu-max-registers"="24" "mygpu-max-threads"="64" "mygpu-meets" }
; CHECK: [[POLLS]] = { "mygpu-max-registers"="24" "mygpu-max-threads"="64" }
