; A dynamic alloca that does not fit is a stack overflow, however its size would
; wrap in a 32-bit address.

; RUN: %npy make %t.zero.npy 'zeros(1, uint32)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy
; DEFINE: %{fits} = %{run} u64:0 && %{run} u64:100 && %npy check %t.npy 7
; DEFINE: %{overflows} = not %{run} u64:5000 2>&1 | FileCheck %s \
; DEFINE:   && not %{run} u64:1073741823 2>&1 | FileCheck %s \
; DEFINE:   && not %{run} u64:1073741825 2>&1 | FileCheck %s \
; DEFINE:   && not %{run} u64:4294967297 2>&1 | FileCheck %s
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{fits} && %{overflows}
; RUN: mygpu-cc -O3 %s -o %t.mgo && %{fits} && %{overflows}
; CHECK: stack overflow

define spir_kernel void @k(ptr %out, i64 %count) {
entry:
  %array = alloca i32, i64 %count
  %empty = icmp eq i64 %count, 0
  br i1 %empty, label %done, label %write
write:
  store volatile i32 1, ptr %array
  br label %done
done:
  store i32 7, ptr %out
  ret void
}
