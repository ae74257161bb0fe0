; Lanes come to %else by two ways, and both must take its value to %merge.

; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.in.npy 'zeros(8, int32)'
; RUN: mygpu-run %t.mgo k --grid 1 --block 8 inout:%t.in.npy:%t.out.npy i64:7
; RUN: %npy check %t.out.npy '[7, 7, 7, 7, 7, 7, 9, 7]'

define spir_kernel void @k(ptr addrspace(1) %out, i64 %seven) {
entry:
  %lane = call i32 @llvm.mygpu.thread.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %wide = freeze i64 %seven
  %high = icmp ugt i32 %lane, 3
  br i1 %high, label %then, label %else

then:
  %stays = icmp ne i32 %lane, 6
  br i1 %stays, label %again, label %merge

again:
  store volatile i32 1, ptr addrspace(1) %to
  br label %else

else:
  %mask = call i32 @llvm.mygpu.lockstep.mask()
  %free = trunc i64 %wide to i32
  br label %merge

merge:
  %value = phi i32 [ %free, %else ], [ 9, %then ]
  store i32 %value, ptr addrspace(1) %to
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.lockstep.mask()
