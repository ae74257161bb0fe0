; Products, quotients, shifts and bit counts must be exact at 128 bits.
; An i37 must wrap and extend at its own width, not at its register's.

; RUN: %run-case %s

define internal void @put(ptr %row, i32 %slot, i128 %value) {
  %at = getelementptr [2 x i64], ptr %row, i32 %slot
  store i128 %value, ptr %at, align 8
  ret void
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %a.at = getelementptr [4 x i64], ptr %in, i32 %id
  %b.at = getelementptr i64, ptr %a.at, i32 2
  %row = getelementptr [14 x i64], ptr %out, i32 %id
  %a = load i128, ptr %a.at, align 8
  %b = load i128, ptr %b.at, align 8
  %id.wide = zext i32 %id to i128
  %amount = and i128 %id.wide, 127
  %shrunk = lshr i128 %b, %amount
  %divisor = call i128 @llvm.umax.i128(i128 %shrunk, i128 3)

  %product = mul i128 %a, %b
  call void @put(ptr %row, i32 0, i128 %product)
  %quotient = udiv i128 %a, %divisor
  call void @put(ptr %row, i32 1, i128 %quotient)
  %remainder = srem i128 %a, %divisor
  call void @put(ptr %row, i32 2, i128 %remainder)
  %raised = shl i128 %a, %amount
  call void @put(ptr %row, i32 3, i128 %raised)
  %lowered = ashr i128 %a, %amount
  call void @put(ptr %row, i32 4, i128 %lowered)
  %zeros = call i128 @llvm.ctlz.i128(i128 %shrunk, i1 false)
  call void @put(ptr %row, i32 5, i128 %zeros)

  %a.odd = trunc i128 %a to i37
  %b.odd = trunc i128 %b to i37
  %wrapped = mul i37 %a.odd, %b.odd
  %least = call i37 @llvm.smin.i37(i37 %wrapped, i37 %a.odd)
  %extended = sext i37 %least to i128
  call void @put(ptr %row, i32 6, i128 %extended)
  ret void
}
