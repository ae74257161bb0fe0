; A built-in gets its own attributes, whatever the front end gave it.
; RUN: opt-mygpu -passes=mygpu-check-builtins -S %s | FileCheck %s

; CHECK: call i32 @llvm.mygpu.thread.id.x(){{$}}
define i32 @f() {
  %id = call i32 @llvm.mygpu.thread.id.x() convergent
  ret i32 %id
}

; CHECK: declare i32 @llvm.mygpu.thread.id.x() [[PURE:#[0-9]+]]
; CHECK: declare void @llvm.mygpu.barrier() [[BARRIER:#[0-9]+]]
declare i32 @llvm.mygpu.thread.id.x() convergent
declare void @llvm.mygpu.barrier() memory(none)

; CHECK: [[PURE]] = { nocallback {{.*}}speculatable {{.*}}memory(none) }
; CHECK: [[BARRIER]] = { convergent
; CHECK-NOT: memory
