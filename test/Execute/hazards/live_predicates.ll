; Twelve i1 phis shift along a loop with a divergent exit and a divergent call.
; Every flag must keep its own lane's value, however few predicate registers exist.

; RUN: %run-case %s

define internal i1 @differ(i1 %flag, i32 %value) noinline {
  %large = icmp ugt i32 %value, 1500000000
  %result = xor i1 %flag, %large
  ret i1 %result
}

define internal i32 @append(i32 %bits, i1 %a, i1 %b, i1 %c) {
  %room = shl i32 %bits, 3
  %a.bit = select i1 %a, i32 4, i32 0
  %b.bit = select i1 %b, i32 2, i32 0
  %c.bit = zext i1 %c to i32
  %with.a = or i32 %room, %a.bit
  %with.b = or i32 %with.a, %b.bit
  %with.c = or i32 %with.b, %c.bit
  ret i32 %with.c
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  %extra = and i32 %seed, 15
  %rounds = add i32 %extra, 8
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %round.next, %latch ]
  %state = phi i32 [ %seed, %entry ], [ %state.next, %latch ]
  %f0 = phi i1 [ true, %entry ], [ %fresh, %latch ]
  %f1 = phi i1 [ false, %entry ], [ %f0, %latch ]
  %f2 = phi i1 [ true, %entry ], [ %f1, %latch ]
  %f3 = phi i1 [ true, %entry ], [ %f2, %latch ]
  %f4 = phi i1 [ false, %entry ], [ %tap, %latch ]
  %f5 = phi i1 [ false, %entry ], [ %f4, %latch ]
  %f6 = phi i1 [ true, %entry ], [ %f5, %latch ]
  %f7 = phi i1 [ false, %entry ], [ %f6, %latch ]
  %f8 = phi i1 [ true, %entry ], [ %choice, %latch ]
  %f9 = phi i1 [ false, %entry ], [ %f8, %latch ]
  %f10 = phi i1 [ true, %entry ], [ %f9, %latch ]
  %f11 = phi i1 [ false, %entry ], [ %f10, %latch ]
  %scaled = mul i32 %state, 1664525
  %state.next = add i32 %scaled, 1013904223
  %negative = icmp slt i32 %state.next, 0
  br i1 %f2, label %ask, label %latch

ask:
  %answer = call i1 @differ(i1 %f11, i32 %state.next)
  br label %latch

latch:
  %fresh = phi i1 [ %negative, %loop ], [ %answer, %ask ]
  %tap = xor i1 %f3, %f9
  %choice = select i1 %negative, i1 %f7, i1 %f1
  %round.next = add i32 %round, 1
  %more = icmp ult i32 %round.next, %rounds
  br i1 %more, label %loop, label %done

done:
  %three = call i32 @append(i32 0, i1 %f0, i1 %f1, i1 %f2)
  %six = call i32 @append(i32 %three, i1 %f3, i1 %f4, i1 %f5)
  %nine = call i32 @append(i32 %six, i1 %f6, i1 %f7, i1 %f8)
  %twelve = call i32 @append(i32 %nine, i1 %f9, i1 %f10, i1 %f11)
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %twelve, ptr %slot, align 4
  ret void
}
