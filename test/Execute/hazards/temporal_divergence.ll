; The counter, hash, flag and cursor are the same in every lane inside the loop.
; After either exit, each lane must see them as they were when that lane left.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %key.at = getelementptr i32, ptr %in, i32 %id
  %key = load i32, ptr %key.at, align 4
  %limit = and i32 %key, 31
  br label %loop

loop:
  %step = phi i32 [ 0, %entry ], [ %step.next, %probe ]
  %hash = phi i32 [ 17, %entry ], [ %hash.next, %probe ]
  %cursor = getelementptr i32, ptr %in, i32 %step
  %word = load i32, ptr %cursor, align 4
  %scaled = mul i32 %hash, 33
  %hash.next = xor i32 %scaled, %word
  %negative = icmp slt i32 %hash.next, 0
  %step.next = add i32 %step, 1
  %spent = icmp eq i32 %step, %limit
  br i1 %spent, label %done, label %probe

probe:
  %difference = xor i32 %word, %key
  %tag = and i32 %difference, 3840
  %match = icmp eq i32 %tag, 0
  br i1 %match, label %done, label %loop

done:
  %exit = phi i32 [ 100, %loop ], [ 200, %probe ]
  %where = add i32 %exit, %step
  %following.at = getelementptr i32, ptr %cursor, i32 1
  %following = load i32, ptr %following.at, align 4
  %chosen = select i1 %negative, i32 %key, i32 %scaled
  %row = getelementptr [3 x i32], ptr %out, i32 %id
  store i32 %where, ptr %row, align 4
  %slot1 = getelementptr i32, ptr %row, i32 1
  store i32 %following, ptr %slot1, align 4
  %slot2 = getelementptr i32, ptr %row, i32 2
  store i32 %chosen, ptr %slot2, align 4
  ret void
}
