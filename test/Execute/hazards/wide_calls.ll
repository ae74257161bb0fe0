; Arguments and results that registers have no room for, through a recursion
; whose frames are over-aligned and have a part of dynamic size.

; RUN: %run-case %s

%Wide = type { <16 x i32>, [8 x i64], i128, <2 x i64> }

define internal %Wide @turn(i1 %flag, %Wide %given, i8 signext %depth, <3 x i16> %late) noinline {
entry:
  %aligned = alloca <16 x i32>, align 256
  %count = zext i8 %depth to i32
  %room = add i32 %count, 1
  %dynamic = alloca i64, i32 %room, align 64
  %words = extractvalue %Wide %given, 0
  %long = extractvalue %Wide %given, 1, 7
  store volatile <16 x i32> %words, ptr %aligned, align 256
  %top = getelementptr i64, ptr %dynamic, i32 %count
  store volatile i64 %long, ptr %top
  %bottom = icmp eq i8 %depth, 0
  br i1 %bottom, label %done, label %descend

descend:
  %below = sub i8 %depth, 1
  %other = xor i1 %flag, true
  %doubled = add <16 x i32> %words, %words
  %with.words = insertvalue %Wide %given, <16 x i32> %doubled, 0
  %next = insertvalue %Wide %with.words, i64 77, 1, 7
  %later = mul <3 x i16> %late, %late
  %inner = call %Wide @turn(i1 %other, %Wide %next, i8 signext %below, <3 x i16> %later)
  %kept = load volatile <16 x i32>, ptr %aligned, align 256
  %kept.long = load volatile i64, ptr %top
  %returned = extractvalue %Wide %inner, 0
  %mixed = xor <16 x i32> %kept, %returned
  %with.mixed = insertvalue %Wide %inner, <16 x i32> %mixed, 0
  %result = insertvalue %Wide %with.mixed, i64 %kept.long, 1, 0
  ret %Wide %result

done:
  %bits = bitcast <3 x i16> %late to i48
  %extended = sext i48 %bits to i128
  %old = extractvalue %Wide %given, 2
  %chosen = select i1 %flag, i128 %extended, i128 %old
  %last = insertvalue %Wide %given, i128 %chosen, 2
  ret %Wide %last
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %from = getelementptr [40 x i32], ptr %in, i32 %id
  %given = load %Wide, ptr %from, align 4
  %late = load <3 x i16>, ptr %from, align 4
  %byte = load i8, ptr %from
  %depth = and i8 %byte, 3
  %flag = icmp slt i8 %byte, 0
  %result = call %Wide @turn(i1 %flag, %Wide %given, i8 signext %depth, <3 x i16> %late)
  %to = getelementptr [40 x i32], ptr %out, i32 %id
  store %Wide %result, ptr %to, align 4
  ret void
}
