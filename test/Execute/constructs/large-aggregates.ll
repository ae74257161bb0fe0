; A large aggregate stays in memory, but is still a value: what was loaded does
; not change with the memory that it came from.

; RUN: %npy make %t.in.npy 'arange(27000, dtype=int32)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.in.npy:%t.npy i32:3 \
; DEFINE:   && %npy check %t.npy 'r_[0, 0:3000, 3001:6000, [0] * 3000, 6000:9000, \
; DEFINE:        6000:6005, 6007, 6006:8999, -1, 12000:15000, 15000:18000, 12000:15000, \
; DEFINE:        [1] * 256, [0] * 256, 24512:27000]'
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run}
; RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

; No member has an access of its own.
; RUN: llc-mygpu -O0 %s -o - | FileCheck %s
; CHECK-NOT: +8000]

%row = type [3000 x i32]

define spir_kernel void @k(ptr %all, i32 %turns) {
entry:
  %p2 = getelementptr %row, ptr %all, i32 2
  %p3 = getelementptr %row, ptr %all, i32 3
  %p4 = getelementptr %row, ptr %all, i32 4
  %p6 = getelementptr %row, ptr %all, i32 6
  %p7 = getelementptr %row, ptr %all, i32 7
  %p8 = getelementptr %row, ptr %all, i32 8
  %p5 = getelementptr %row, ptr %all, i32 5

  %second = getelementptr i32, ptr %all, i32 1
  %overlapping = load %row, ptr %all
  store %row %overlapping, ptr %second

  %both = load { %row, %row }, ptr %p4
  %a = extractvalue { %row, %row } %both, 0
  %b = extractvalue { %row, %row } %both, 1
  %kept = load %row, ptr %p2
  store %row zeroinitializer, ptr %p2
  %seventh = extractvalue %row %kept, 7
  %once = insertvalue %row %kept, i32 %seventh, 5
  %twice = insertvalue %row %once, i32 -1, 2999
  store %row %kept, ptr %p3
  store %row %twice, ptr %p4
  store { <256 x i32>, [256 x i32] } { <256 x i32> splat (i32 1), [256 x i32] zeroinitializer }, ptr %p8, align 4
  br label %swap

swap:
  %n = phi i32 [ 1, %entry ], [ %m, %swap ]
  %x = phi %row [ %b, %entry ], [ %y, %swap ]
  %y = phi %row [ %a, %entry ], [ %x, %swap ]
  %m = add i32 %n, 1
  %more = icmp ult i32 %n, %turns
  br i1 %more, label %swap, label %done

done:
  store %row %y, ptr %p5
  store %row %x, ptr %p6
  %odd = trunc i32 %turns to i1
  %chosen = select i1 %odd, %row %a, %row %b
  store %row %chosen, ptr %p7
  ret void
}
