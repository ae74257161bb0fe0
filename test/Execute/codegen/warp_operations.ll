; Built-ins that join lanes, after a divergent loop.

; RUN: %run-case %s --32-lanes

define spir_kernel void @warp_operations(ptr %in, ptr %out) {
entry:
  %id = call i32 @llvm.mygpu.thread.id.x()
  %in.at = getelementptr i32, ptr %in, i32 %id
  %value = load i32, ptr %in.at
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %own = getelementptr [5 x i32], ptr %out, i32 %id
  store volatile i32 %turn, ptr %own
  %next = add i32 %turn, 1
  %again = icmp ult i32 %turn, %value
  br i1 %again, label %loop, label %met
met:
  %running = call i32 @llvm.mygpu.active.mask()
  %swapped = call i32 @llvm.mygpu.shuffle.bfly(i32 %value, i32 7941, i32 -1)
  %equal = call i32 @llvm.mygpu.match.i32(i32 %value, i32 -1)
  %is.odd = trunc i32 %value to i1
  %odd = call i32 @llvm.mygpu.vote.ballot(i1 %is.odd, i32 -1)
  %count = call i32 @llvm.mygpu.barrier.count(i1 %is.odd)
  %swapped.at = getelementptr [5 x i32], ptr %out, i32 %id, i32 0
  store i32 %swapped, ptr %swapped.at
  %equal.at = getelementptr [5 x i32], ptr %out, i32 %id, i32 1
  store i32 %equal, ptr %equal.at
  %odd.at = getelementptr [5 x i32], ptr %out, i32 %id, i32 2
  store i32 %odd, ptr %odd.at
  %count.at = getelementptr [5 x i32], ptr %out, i32 %id, i32 3
  store i32 %count, ptr %count.at
  %running.at = getelementptr [5 x i32], ptr %out, i32 %id, i32 4
  store i32 %running, ptr %running.at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.active.mask()
declare i32 @llvm.mygpu.shuffle.bfly(i32, i32, i32)
declare i32 @llvm.mygpu.match.i32(i32, i32)
declare i32 @llvm.mygpu.vote.ballot(i1, i32)
declare i32 @llvm.mygpu.barrier.count(i1)
