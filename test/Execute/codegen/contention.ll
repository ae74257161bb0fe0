; All threads update the same words: under a lock that lanes of one warp fight
; for, and through the retry loop of a narrow atomic operation.

; RUN: %run-case %s

@lock = internal addrspace(1) global i32 0

define spir_kernel void @contention(ptr %in, ptr %out) {
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %block = call i32 @llvm.mygpu.block.id.x()
  %first = mul i32 %block, 64
  %id = add i32 %first, %thread
  %in.at = getelementptr i32, ptr %in, i32 %id
  %value = load i32, ptr %in.at
  br label %spin
spin:
  %try = cmpxchg ptr addrspace(1) @lock, i32 0, i32 1 acquire monotonic
  %won = extractvalue { i32, i1 } %try, 1
  br i1 %won, label %locked, label %spin
locked:
  %total = load i32, ptr %out
  %more = add i32 %total, %value
  store i32 %more, ptr %out
  store atomic i32 0, ptr addrspace(1) @lock release, align 4
  %byte = trunc i32 %value to i8
  %second = getelementptr i32, ptr %out, i32 1
  %old.byte = atomicrmw add ptr %second, i8 %byte monotonic
  %third = getelementptr i32, ptr %out, i32 2
  %old.word = atomicrmw umax ptr %third, i32 %value monotonic
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()
