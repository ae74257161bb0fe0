; 64-bit division must be exact around 2^24, 2^31, 2^32 and 2^63, by a variable or
; a constant, and also when the operands are known to be narrow.

; RUN: %run-case %s

define internal void @put(ptr %row, i32 %slot, i64 %value) {
  %at = getelementptr i64, ptr %row, i32 %slot
  store i64 %value, ptr %at, align 8
  ret void
}

; No divisor is zero and no dividend is -2^63.
define void @lane(i32 %id, ptr %in, ptr %out) {
  %a.at = getelementptr [2 x i64], ptr %in, i32 %id
  %b.at = getelementptr i64, ptr %a.at, i32 1
  %row = getelementptr [8 x i64], ptr %out, i32 %id
  %a = load i64, ptr %a.at, align 8
  %b = load i64, ptr %b.at, align 8

  %unsigned.quotient = udiv i64 %a, %b
  call void @put(ptr %row, i32 0, i64 %unsigned.quotient)
  %unsigned.remainder = urem i64 %a, %b
  call void @put(ptr %row, i32 1, i64 %unsigned.remainder)
  %signed.quotient = sdiv i64 %a, %b
  call void @put(ptr %row, i32 2, i64 %signed.quotient)
  %signed.remainder = srem i64 %a, %b
  call void @put(ptr %row, i32 3, i64 %signed.remainder)
  %weeks = udiv i64 %a, 7
  call void @put(ptr %row, i32 4, i64 %weeks)
  %seconds = srem i64 %a, -86400
  call void @put(ptr %row, i32 5, i64 %seconds)

  %a.word = trunc i64 %a to i32
  %b.word = trunc i64 %b to i32
  %b.nonzero = or i32 %b.word, 1
  %a.extended = sext i32 %a.word to i64
  %b.extended = sext i32 %b.nonzero to i64
  %word.quotient = sdiv i64 %a.extended, %b.extended
  call void @put(ptr %row, i32 6, i64 %word.quotient)

  %a.small = and i64 %a, 16777215
  %b.small = and i64 %b.extended, 16777215
  %small.quotient = udiv i64 %a.small, %b.small
  call void @put(ptr %row, i32 7, i64 %small.quotient)
  ret void
}
