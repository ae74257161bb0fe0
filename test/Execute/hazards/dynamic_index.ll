; Vector elements are read and replaced at indices that differ by lane.
; Only the named element may change, for 7 words and for 16 packed bytes alike.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %words.at = getelementptr [12 x i32], ptr %in, i32 %id
  %bytes.at = getelementptr i32, ptr %words.at, i32 7
  %route.at = getelementptr i32, ptr %words.at, i32 11
  %words.first = load <7 x i32>, ptr %words.at, align 4
  %bytes.first = load <16 x i8>, ptr %bytes.at, align 4
  %route.first = load i32, ptr %route.at, align 4
  br label %swap

swap:
  %words = phi <7 x i32> [ %words.first, %entry ], [ %words.next, %swap ]
  %bytes = phi <16 x i8> [ %bytes.first, %entry ], [ %bytes.next, %swap ]
  %route = phi i32 [ %route.first, %entry ], [ %route.next, %swap ]
  %word.index = urem i32 %route, 7
  %byte.index = trunc i32 %route to i4
  %word = extractelement <7 x i32> %words, i32 %word.index
  %byte = extractelement <16 x i8> %bytes, i4 %byte.index
  %byte.wide = sext i8 %byte to i32
  %word.new = add i32 %word, %byte.wide
  %byte.new = trunc i32 %word to i8
  %words.next = insertelement <7 x i32> %words, i32 %word.new, i32 %word.index
  %bytes.next = insertelement <16 x i8> %bytes, i8 %byte.new, i4 %byte.index
  %route.next = lshr i32 %route, 5
  %more = icmp ne i32 %route.next, 0
  br i1 %more, label %swap, label %done

done:
  %row = getelementptr [11 x i32], ptr %out, i32 %id
  store <7 x i32> %words.next, ptr %row, align 4
  %tail = getelementptr i32, ptr %row, i32 7
  store <16 x i8> %bytes.next, ptr %tail, align 4
  ret void
}
