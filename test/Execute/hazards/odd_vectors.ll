; <3 x i8>, <5 x half> and <5 x i1> must survive calls, phis and bit casts.
; A store must write its elements only: the bytes between the results stay as they are.

; RUN: %run-case %s

define internal <3 x i8> @blend(<3 x i8> %a, <3 x i8> %b) noinline {
  %turned = shufflevector <3 x i8> %a, <3 x i8> %b, <3 x i32> <i32 2, i32 3, i32 1>
  %lowered = ashr <3 x i8> %b, <i8 1, i8 4, i8 7>
  %sum = add <3 x i8> %turned, %lowered
  ret <3 x i8> %sum
}

define internal <5 x half> @scale(<5 x i1> %which, <5 x half> %values) noinline {
  %scaled = fmul <5 x half> %values, <half 0.5, half 3.0, half -1.5, half 7.0, half 0.375>
  %result = select <5 x i1> %which, <5 x half> %scaled, <5 x half> %values
  ret <5 x half> %result
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %a.at = getelementptr [11 x i8], ptr %in, i32 %id
  %b.at = getelementptr i8, ptr %a.at, i32 3
  %c.at = getelementptr i8, ptr %a.at, i32 6
  %a = load <3 x i8>, ptr %a.at, align 1
  %b = load <3 x i8>, ptr %b.at, align 1
  %c = load <5 x i8>, ptr %c.at, align 1
  %halves = sitofp <5 x i8> %c to <5 x half>
  %negative = icmp slt <5 x i8> %c, zeroinitializer
  %signs = bitcast <5 x i1> %negative to i5
  %few = icmp ult i5 %signs, 13
  br i1 %few, label %bytes, label %floats

bytes:
  %blended = call <3 x i8> @blend(<3 x i8> %a, <3 x i8> %b)
  br label %join

floats:
  %scaled = call <5 x half> @scale(<5 x i1> %negative, <5 x half> %halves)
  br label %join

join:
  %three = phi <3 x i8> [ %blended, %bytes ], [ %a, %floats ]
  %five = phi <5 x half> [ %halves, %bytes ], [ %scaled, %floats ]
  %row = getelementptr [24 x i8], ptr %out, i32 %id
  store <3 x i8> %three, ptr %row, align 4
  %signs.at = getelementptr i8, ptr %row, i32 5
  %signs.byte = zext i5 %signs to i8
  store i8 %signs.byte, ptr %signs.at, align 1
  %five.at = getelementptr i8, ptr %row, i32 8
  store <5 x half> %five, ptr %five.at, align 8
  ret void
}
