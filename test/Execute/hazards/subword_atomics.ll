; Neighbouring lanes update neighbouring bytes and halfwords of one word atomically.
; No carry, sign or retry may leak into a neighbour, and each old value must be right.

; RUN: %run-case %s

; One array for each field, with an element for each of 128 threads.
%Planes = type { [128 x i8], [128 x i8], [128 x i16], [128 x i16] }

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  %total.at = getelementptr %Planes, ptr %out, i32 0, i32 0, i32 %id
  %least.at = getelementptr %Planes, ptr %out, i32 0, i32 1, i32 %id
  %token.at = getelementptr %Planes, ptr %out, i32 0, i32 2, i32 %id
  %trace.at = getelementptr %Planes, ptr %out, i32 0, i32 3, i32 %id
  br label %loop

loop:
  %rest = phi i32 [ %seed, %entry ], [ %rest.next, %loop ]
  %guess = phi i16 [ 0, %entry ], [ %seen, %loop ]
  %trace = phi i16 [ 0, %entry ], [ %trace.next, %loop ]
  %byte = trunc i32 %rest to i8
  %short = trunc i32 %rest to i16
  %total.old = atomicrmw add ptr %total.at, i8 %byte monotonic, align 1
  %least.old = atomicrmw min ptr %least.at, i8 %total.old monotonic, align 1
  %attempt = cmpxchg ptr %token.at, i16 %guess, i16 %short monotonic monotonic, align 2
  %seen = extractvalue { i16, i1 } %attempt, 0
  %swapped = extractvalue { i16, i1 } %attempt, 1
  %least.wide = sext i8 %least.old to i16
  %item = select i1 %swapped, i16 %seen, i16 %least.wide
  %scaled = mul i16 %trace, 31
  %trace.next = add i16 %scaled, %item
  %rest.next = lshr i32 %rest, 7
  %more = icmp ugt i32 %rest.next, 7
  br i1 %more, label %loop, label %done

done:
  %unused = atomicrmw xchg ptr %trace.at, i16 %trace.next monotonic, align 2
  ret void
}
