; Each arm of a divergent branch reads one warp-uniform value and makes its own.
; Whichever arm runs first must not overwrite what the other arm still needs.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %for.left = load i32, ptr %in, align 4
  %second.at = getelementptr i32, ptr %in, i32 1
  %for.right = load i32, ptr %second.at, align 4
  %both = xor i32 %for.left, %for.right
  %extra = and i32 %both, 3
  %rounds = add i32 %extra, 3
  %own.at = getelementptr i32, ptr %in, i32 %id
  %own = load i32, ptr %own.at, align 4
  %goes.left = icmp slt i32 %own, 0
  br i1 %goes.left, label %left, label %right

left:
  %i = phi i32 [ 0, %entry ], [ %i.next, %left ]
  %product = phi i32 [ %for.left, %entry ], [ %product.next, %left ]
  %factor.at = getelementptr i32, ptr %in, i32 %i
  %factor = load i32, ptr %factor.at, align 4
  %factor.odd = or i32 %factor, 1
  %scaled = mul i32 %product, %factor.odd
  %product.next = add i32 %scaled, %i
  %i.next = add i32 %i, 1
  %left.more = icmp ult i32 %i.next, %rounds
  br i1 %left.more, label %left, label %join

right:
  %j = phi i32 [ %rounds, %entry ], [ %j.next, %right ]
  %sum = phi i32 [ %for.right, %entry ], [ %sum.next, %right ]
  %place = lshr i32 %sum, 26
  %term.at = getelementptr i32, ptr %in, i32 %place
  %term = load i32, ptr %term.at, align 4
  %sum.next = add i32 %sum, %term
  %j.next = sub i32 %j, 1
  %right.more = icmp ne i32 %j.next, 0
  br i1 %right.more, label %right, label %join

join:
  %merged = phi i32 [ %product.next, %left ], [ %sum.next, %right ]
  %stride = phi i32 [ 5, %left ], [ 9, %right ]
  %picked.at = getelementptr i32, ptr %in, i32 %stride
  %picked = load i32, ptr %picked.at, align 4
  %mixed = xor i32 %picked, %both
  %result = add i32 %merged, %own
  %row = getelementptr [2 x i32], ptr %out, i32 %id
  store i32 %result, ptr %row, align 4
  %slot1 = getelementptr i32, ptr %row, i32 1
  store i32 %mixed, ptr %slot1, align 4
  ret void
}
