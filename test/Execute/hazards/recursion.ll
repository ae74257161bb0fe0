; Two functions call each other to a depth that differs by lane, at most 12 frames.
; Each frame's registers, return address and local must outlive the calls below it.

; RUN: %run-case %s

define internal i32 @split(i32 %depth, i32 %value) noinline {
entry:
  %local = alloca i32, align 4
  %leaf = icmp eq i32 %depth, 0
  br i1 %leaf, label %bottom, label %descend

bottom:
  ret i32 %value

descend:
  store i32 %value, ptr %local, align 4
  %below = sub i32 %depth, 1
  %first = call i32 @stir(i32 %below, ptr %local)
  %twice = icmp slt i32 %first, 0
  br i1 %twice, label %again, label %combine

again:
  %other = call i32 @split(i32 %below, i32 %first)
  br label %combine

combine:
  %second = phi i32 [ %depth, %descend ], [ %other, %again ]
  %stirred = load i32, ptr %local, align 4
  %weighted = mul i32 %second, 31
  %partial = xor i32 %weighted, %stirred
  %result = sub i32 %partial, %first
  ret i32 %result
}

define internal i32 @stir(i32 %depth, ptr %callers) noinline {
  %old = load i32, ptr %callers, align 4
  %new = mul i32 %old, -1640531535
  %deeper = call i32 @split(i32 %depth, i32 %new)
  %kept = add i32 %deeper, %old
  store i32 %kept, ptr %callers, align 4
  %result = xor i32 %deeper, %depth
  ret i32 %result
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  %depth = urem i32 %seed, 6
  %result = call i32 @split(i32 %depth, i32 %seed)
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %result, ptr %slot, align 4
  ret void
}
