; Lanes enter one cycle at two different blocks, and it holds an inner loop.
; Each lane must follow its own path and leave by its own exit.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  %fuel = lshr i32 %seed, 28
  %starts.left = trunc i32 %seed to i1
  br i1 %starts.left, label %left, label %right

left:
  %left.value = phi i32 [ %seed, %entry ], [ %drained, %turn ]
  %left.fuel = phi i32 [ %fuel, %entry ], [ %fuel.next, %turn ]
  %product = mul i32 %left.value, 747796405
  %stirred = add i32 %product, %id
  %top = lshr i32 %stirred, 29
  %escapes = icmp eq i32 %top, 5
  br i1 %escapes, label %done, label %right

right:
  %right.value = phi i32 [ %seed, %entry ], [ %stirred, %left ]
  %right.fuel = phi i32 [ %fuel, %entry ], [ %left.fuel, %left ]
  br label %drain

drain:
  %rest = phi i32 [ %right.value, %right ], [ %rest.next, %drain ]
  %sum = phi i32 [ %right.value, %right ], [ %drained, %drain ]
  %rest.next = lshr i32 %rest, 3
  %drained = add i32 %sum, %rest.next
  %low = and i32 %rest, 3
  %again = icmp ne i32 %low, 0
  br i1 %again, label %drain, label %turn

turn:
  %fuel.next = sub i32 %right.fuel, 1
  %empty = icmp eq i32 %right.fuel, 0
  br i1 %empty, label %done, label %left

done:
  %value = phi i32 [ %stirred, %left ], [ %drained, %turn ]
  %fuel.left = phi i32 [ %left.fuel, %left ], [ -1, %turn ]
  %row = getelementptr [2 x i32], ptr %out, i32 %id
  store i32 %value, ptr %row, align 4
  %slot1 = getelementptr i32, ptr %row, i32 1
  store i32 %fuel.left, ptr %slot1, align 4
  ret void
}
