; Lanes reach one variadic function from calls with different argument lists.
; Caller and callee must agree on where each i32, i64 and double lies.

; RUN: %run-case %s

; %kinds holds two bits for each argument, lowest first: 1 i32, 2 i64, 3 double.
define internal i64 @digest(i32 %kinds, ...) noinline {
entry:
  %list = alloca [4 x i64], align 16 ; room for any target's va_list
  call void @llvm.va_start.p0(ptr %list)
  br label %loop

loop:
  %rest = phi i32 [ %kinds, %entry ], [ %rest.next, %next ]
  %hash = phi i64 [ 1, %entry ], [ %hash.next, %next ]
  %kind = and i32 %rest, 3
  switch i32 %kind, label %done [
    i32 1, label %take.word
    i32 2, label %take.long
    i32 3, label %take.double
  ]

take.word:
  %word = va_arg ptr %list, i32
  %word.wide = sext i32 %word to i64
  br label %next

take.long:
  %long = va_arg ptr %list, i64
  br label %next

take.double:
  %real = va_arg ptr %list, double
  %real.bits = bitcast double %real to i64
  br label %next

next:
  %item = phi i64 [ %word.wide, %take.word ], [ %long, %take.long ], [ %real.bits, %take.double ]
  %scaled = mul i64 %hash, 1000003
  %hash.next = xor i64 %scaled, %item
  %rest.next = lshr i32 %rest, 2
  br label %loop

done:
  call void @llvm.va_end.p0(ptr %list)
  ret i64 %hash
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %long.at = getelementptr i64, ptr %in, i32 %id
  %long = load i64, ptr %long.at, align 8
  %word = trunc i64 %long to i32
  %real = sitofp i32 %word to double
  %negative = icmp slt i64 %long, 0
  br i1 %negative, label %short.list, label %long.list

short.list:
  %few = call i64 (i32, ...) @digest(i32 u0x2D, i32 %word, double %real, i64 %long)
  br label %join

long.list:
  %many = call i64 (i32, ...) @digest(i32 u0x1D596, i64 %long, i32 %id, i32 %word, i64 -5,
                                      i32 7, i32 %id, i32 %word, double %real, i32 -9)
  br label %join

join:
  %result = phi i64 [ %few, %short.list ], [ %many, %long.list ]
  %slot = getelementptr i64, ptr %out, i32 %id
  store i64 %result, ptr %slot, align 8
  ret void
}
