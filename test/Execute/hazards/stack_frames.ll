; One frame holds a 33 KiB array, a 128-aligned word and allocas sized by the lane.
; None may overlap another or a callee's frame, and the alignment must be real.

; RUN: %run-case %s

define internal void @fill(ptr %words, i32 %count, i32 %seed) noinline {
entry:
  %stride = alloca i32, align 4
  store volatile i32 40503, ptr %stride, align 4
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %value = phi i32 [ %seed, %entry ], [ %value.next, %loop ]
  %at = getelementptr i32, ptr %words, i32 %i
  store i32 %value, ptr %at, align 4
  %step = load volatile i32, ptr %stride, align 4
  %value.next = add i32 %value, %step
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %count
  br i1 %more, label %loop, label %done

done:
  ret void
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %address = alloca ptr, align 8
  %large = alloca [8448 x i32], align 4
  %aligned = alloca i32, align 128
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  %far = getelementptr i32, ptr %large, i32 8446
  call void @fill(ptr %large, i32 2, i32 %id)
  call void @fill(ptr %far, i32 2, i32 %seed)
  call void @fill(ptr %aligned, i32 1, i32 %seed)
  br label %round

round:
  %sizes = phi i32 [ %seed, %entry ], [ %sizes.next, %round ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %round ]
  %last = and i32 %sizes, 15
  %count = add i32 %last, 1
  %mark = call ptr @llvm.stacksave.p0()
  %first = alloca i32, i32 %count, align 4
  %second = alloca i32, i32 %count, align 32
  call void @fill(ptr %first, i32 %count, i32 %sizes)
  call void @fill(ptr %second, i32 %count, i32 %sum)
  %head = load i32, ptr %first, align 4
  %tail.at = getelementptr i32, ptr %second, i32 %last
  %tail = load i32, ptr %tail.at, align 4
  call void @llvm.stackrestore.p0(ptr %mark)
  %sum.next = xor i32 %head, %tail
  %sizes.next = lshr i32 %sizes, 9
  %more = icmp ugt i32 %sizes.next, 15
  br i1 %more, label %round, label %done

done:
  ; The volatile round trip keeps the optimiser from assuming the low bits.
  store volatile ptr %aligned, ptr %address, align 8
  %reloaded = load volatile ptr, ptr %address, align 8
  %number = ptrtoint ptr %reloaded to i32
  %misalignment = and i32 %number, 127
  %near.word = load i32, ptr %large, align 4
  %far.at = getelementptr i32, ptr %large, i32 8447
  %far.word = load i32, ptr %far.at, align 4
  %aligned.word = load i32, ptr %aligned, align 128
  %ends = xor i32 %near.word, %far.word
  %fixed = add i32 %ends, %aligned.word
  %row = getelementptr [3 x i32], ptr %out, i32 %id
  store i32 %sum.next, ptr %row, align 4
  %slot1 = getelementptr i32, ptr %row, i32 1
  store i32 %fixed, ptr %slot1, align 4
  %slot2 = getelementptr i32, ptr %row, i32 2
  store i32 %misalignment, ptr %slot2, align 4
  ret void
}
