; 288 words stay live through a divergent branch inside a loop with a divergent exit.
; Spills and reloads made by some lanes must leave the other lanes' values alone.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %a.at = getelementptr [288 x i32], ptr %in, i32 %id
  %b.at = getelementptr i32, ptr %a.at, i32 96
  %c.at = getelementptr i32, ptr %a.at, i32 192
  %a.first = load <96 x i32>, ptr %a.at, align 4
  %b.first = load <96 x i32>, ptr %b.at, align 4
  %c.first = load <96 x i32>, ptr %c.at, align 4
  %seed = extractelement <96 x i32> %a.first, i32 0
  %last.round = and i32 %seed, 3
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %round.next, %latch ]
  %a = phi <96 x i32> [ %a.first, %entry ], [ %b.new, %latch ]
  %b = phi <96 x i32> [ %b.first, %entry ], [ %c, %latch ]
  %c = phi <96 x i32> [ %c.first, %entry ], [ %a.new, %latch ]
  %decider = extractelement <96 x i32> %c, i32 50
  %negative = icmp slt i32 %decider, 0
  br i1 %negative, label %change.a, label %change.b

change.a:
  %b.reversed = call <96 x i32> @llvm.vector.reverse.v96i32(<96 x i32> %b)
  %a.changed = add <96 x i32> %a, %b.reversed
  br label %latch

change.b:
  %product = mul <96 x i32> %a, %c
  %b.changed = xor <96 x i32> %b, %product
  br label %latch

latch:
  %a.new = phi <96 x i32> [ %a.changed, %change.a ], [ %a, %change.b ]
  %b.new = phi <96 x i32> [ %b, %change.a ], [ %b.changed, %change.b ]
  %round.next = add i32 %round, 1
  %more = icmp ult i32 %round, %last.round
  br i1 %more, label %loop, label %done

done:
  %difference = sub <96 x i32> %a.new, %b.new
  %result = xor <96 x i32> %difference, %c
  %row = getelementptr [96 x i32], ptr %out, i32 %id
  store <96 x i32> %result, ptr %row, align 4
  ret void
}
