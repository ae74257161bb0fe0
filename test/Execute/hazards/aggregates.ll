; Packed structs pass as byval, as sret and as first-class values in divergent calls.
; A callee's writes to its byval copy must never reach the caller's original.

; RUN: %run-case %s

%Record = type <{ i8, i64, [5 x i16] }>
%Summary = type { i1, i64, { i8, i16 } }

define internal void @revise(ptr sret(%Record) align 1 %result,
                             ptr byval(%Record) align 1 %copy, i32 %index) noinline {
  %count.at = getelementptr %Record, ptr %copy, i32 0, i32 1
  %part.at = getelementptr %Record, ptr %copy, i32 0, i32 2, i32 %index
  %count = load i64, ptr %count.at, align 1
  %part = load i16, ptr %part.at, align 1
  %part.wide = sext i16 %part to i64
  %count.new = mul i64 %count, %part.wide
  %part.new = trunc i64 %count to i16
  store i64 %count.new, ptr %count.at, align 1
  store i16 %part.new, ptr %part.at, align 1
  call void @llvm.memcpy.p0.p0.i32(ptr %result, ptr %copy, i32 19, i1 false)
  ret void
}

define internal %Summary @summarise(%Record %record) noinline {
  %tag = extractvalue %Record %record, 0
  %count = extractvalue %Record %record, 1
  %last = extractvalue %Record %record, 2, 4
  %negative = icmp slt i8 %tag, 0
  %with.sign = insertvalue %Summary zeroinitializer, i1 %negative, 0
  %with.count = insertvalue %Summary %with.sign, i64 %count, 1
  %with.tag = insertvalue %Summary %with.count, i8 %tag, 2, 0
  %summary = insertvalue %Summary %with.tag, i16 %last, 2, 1
  ret %Summary %summary
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %original = alloca %Record, align 1
  %revised = alloca %Record, align 1
  %source = getelementptr %Record, ptr %in, i32 %id
  %row = getelementptr [2 x %Record], ptr %out, i32 %id
  %record = load %Record, ptr %source, align 1
  store %Record %record, ptr %original, align 1
  %summary = call %Summary @summarise(%Record %record)
  %negative = extractvalue %Summary %summary, 0
  br i1 %negative, label %by.memory, label %by.value

by.memory:
  %index = urem i32 %id, 5
  call void @revise(ptr sret(%Record) align 1 %revised,
                    ptr byval(%Record) align 1 %original, i32 %index)
  %returned = load %Record, ptr %revised, align 1
  br label %join

by.value:
  %count = extractvalue %Summary %summary, 1
  %last = extractvalue %Summary %summary, 2, 1
  %negated = sub i64 0, %count
  %with.count = insertvalue %Record %record, i64 %negated, 1
  %rebuilt = insertvalue %Record %with.count, i16 %last, 2, 0
  br label %join

join:
  %result = phi %Record [ %returned, %by.memory ], [ %rebuilt, %by.value ]
  store %Record %result, ptr %row, align 1
  %second = getelementptr %Record, ptr %row, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %second, ptr %original, i32 19, i1 false)
  ret void
}
