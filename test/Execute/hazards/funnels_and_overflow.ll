; A funnel shift takes its amount modulo the width, zero and the width included.
; An overflow flag belongs to its own operation, at its own width and signedness.

; RUN: %run-case %s

define internal void @put(ptr %row, i32 %slot, i64 %value) {
  %at = getelementptr i64, ptr %row, i32 %slot
  store i64 %value, ptr %at, align 8
  ret void
}

define internal void @put_checked(ptr %row, i32 %slot, { i64, i1 } %checked) {
  %value = extractvalue { i64, i1 } %checked, 0
  %overflowed = extractvalue { i64, i1 } %checked, 1
  %flag = zext i1 %overflowed to i64
  %flag.slot = add i32 %slot, 1
  call void @put(ptr %row, i32 %slot, i64 %value)
  call void @put(ptr %row, i32 %flag.slot, i64 %flag)
  ret void
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %a.at = getelementptr [2 x i64], ptr %in, i32 %id
  %b.at = getelementptr i64, ptr %a.at, i32 1
  %row = getelementptr [12 x i64], ptr %out, i32 %id
  %a = load i64, ptr %a.at, align 8
  %b = load i64, ptr %b.at, align 8
  %amount = zext i32 %id to i64

  %left = call i64 @llvm.fshl.i64(i64 %a, i64 %b, i64 %amount)
  call void @put(ptr %row, i32 0, i64 %left)
  %rotated = call i64 @llvm.fshr.i64(i64 %a, i64 %a, i64 %b)
  call void @put(ptr %row, i32 1, i64 %rotated)
  %a.word = trunc i64 %a to i32
  %b.word = trunc i64 %b to i32
  %right = call i32 @llvm.fshr.i32(i32 %a.word, i32 %b.word, i32 %id)
  %right.long = zext i32 %right to i64
  call void @put(ptr %row, i32 2, i64 %right.long)
  %a.byte = trunc i64 %a to i8
  %b.byte = trunc i64 %b to i8
  %id.byte = trunc i32 %id to i8
  %small = call i8 @llvm.fshl.i8(i8 %a.byte, i8 %b.byte, i8 %id.byte)
  %small.long = zext i8 %small to i64
  call void @put(ptr %row, i32 3, i64 %small.long)

  %sum = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %a, i64 %b)
  call void @put_checked(ptr %row, i32 4, { i64, i1 } %sum)
  %difference = call { i64, i1 } @llvm.ssub.with.overflow.i64(i64 %a, i64 %b)
  call void @put_checked(ptr %row, i32 6, { i64, i1 } %difference)
  %signed = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  call void @put_checked(ptr %row, i32 8, { i64, i1 } %signed)
  %unsigned = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %a, i64 %b)
  call void @put_checked(ptr %row, i32 10, { i64, i1 } %unsigned)
  ret void
}
