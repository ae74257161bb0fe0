; Inline assembly needs no control codes: it may read a result that was in
; flight before it, and leave one in flight.

; RUN: %run-case %s

define spir_kernel void @inline_asm(ptr %in, ptr %out) {
  %id = call i32 @llvm.mygpu.thread.id.x()
  %in.at = getelementptr i32, ptr %in, i32 %id
  %value = load i32, ptr %in.at
  %wide = call i64 asm "imad.wide.u32 $0, $1, $2, rz", "=l,r,n"(i32 %value, i32 12)
  %again = call i32 asm "ld.b32 $0, [$1]", "=r,l"(ptr %in.at)
  %flipped = xor i32 %again, 255
  %shifted = lshr i64 %wide, 32
  %high = trunc i64 %shifted to i32
  %sum = call i32 asm "iadd $0, $0, $2", "=r,0,r"(i32 %high, i32 %flipped)
  %sum.at = getelementptr [1 x i32], ptr %out, i32 %id, i32 0
  store i32 %sum, ptr %sum.at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
