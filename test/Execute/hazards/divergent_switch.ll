; Each lane interprets its own program through a dense switch with fall-through.
; The trapping and unreachable arms are never taken and must disturb no lane.

; RUN: %run-case %s

define internal void @give_up(ptr %row) cold noinline noreturn {
  store volatile i32 -1, ptr %row, align 4
  call void @llvm.trap()
  unreachable
}

; A row is 12 opcodes, each below 9.
define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %program = getelementptr [12 x i8], ptr %in, i32 %id
  %row = getelementptr [2 x i32], ptr %out, i32 %id
  %slot1 = getelementptr i32, ptr %row, i32 1
  br label %fetch

fetch:
  %pc = phi i32 [ 0, %entry ], [ %pc.next, %next ]
  %value = phi i32 [ %id, %entry ], [ %value.next, %next ]
  %opcode.at = getelementptr i8, ptr %program, i32 %pc
  %opcode = load i8, ptr %opcode.at, align 1
  switch i8 %opcode, label %impossible [
    i8 0, label %next
    i8 1, label %triple
    i8 2, label %offset
    i8 3, label %square
    i8 4, label %fold
    i8 5, label %note
    i8 6, label %next
    i8 7, label %invert
    i8 8, label %halt
    i8 9, label %illegal
  ]

triple:
  %tripled = mul i32 %value, 3
  br label %offset

offset:
  %base = phi i32 [ %value, %fetch ], [ %tripled, %triple ]
  %moved = add i32 %base, 1000003
  br label %next

square:
  %odd = or i32 %value, 1
  %squared = mul i32 %odd, %value
  br label %fold

fold:
  %whole = phi i32 [ %value, %fetch ], [ %squared, %square ]
  %upper = lshr i32 %whole, 7
  %folded = xor i32 %whole, %upper
  br label %next

note:
  store i32 %value, ptr %slot1, align 4
  br label %next

invert:
  %inverted = sub i32 %pc, %value
  br label %next

next:
  %value.next = phi i32 [ %value, %fetch ], [ %value, %fetch ], [ %moved, %offset ],
                        [ %folded, %fold ], [ %value, %note ], [ %inverted, %invert ]
  %pc.next = add i32 %pc, 1
  %more = icmp ult i32 %pc.next, 12
  br i1 %more, label %fetch, label %finish

halt:
  %marked = xor i32 %value, 1431655765
  store i32 %marked, ptr %row, align 4
  ret void

finish:
  store i32 %value.next, ptr %row, align 4
  ret void

illegal:
  call void @give_up(ptr %row)
  unreachable

impossible:
  unreachable
}
