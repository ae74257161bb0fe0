; RUN: opt-mygpu -passes='print<uniformity>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=DIVERGENT:

; CHECK: DIVERGENT: %thread =
; CHECK: DIVERGENT: %own =
; CHECK: DIVERGENT: %generic =
; CHECK: DIVERGENT: %old =
; CHECK: DIVERGENT: %odd =
; CHECK: DIVERGENT: %partial =
define spir_kernel void @kernel(ptr addrspace(1) %buffer, ptr %any) {
  %slot = alloca i32, addrspace(5)
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %same = load i32, ptr addrspace(1) %buffer
  %own = load i32, ptr addrspace(5) %slot
  %generic = load i32, ptr %any
  %old = atomicrmw add ptr addrspace(1) %buffer, i32 1 monotonic
  %odd = trunc i32 %thread to i1
  %whole = call i32 @llvm.mygpu.vote.ballot(i1 %odd, i32 -1)
  %partial = call i32 @llvm.mygpu.vote.ballot(i1 %odd, i32 %own)
  ret void
}

; CHECK: DIVERGENT: i32 %argument
define void @device_function(i32 %argument) {
  ret void
}

declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.vote.ballot(i1, i32)
