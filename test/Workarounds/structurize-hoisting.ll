; Lanes come to %else by two ways, and both must take its value to %merge.

; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.in.npy 'zeros(8, int32)'
; RUN: mygpu-run %t.mgo k --grid 1 --block 8 inout:%t.in.npy:%t.out.npy i64:7
; RUN: %npy check %t.out.npy '[7, 5, 7, 5, 7, 5, 0, 5]'

define spir_kernel void @k(ptr addrspace(1) %out, i64 %seven) {
entry:
  %lane = call i32 @llvm.mygpu.thread.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %merge, label %fork

fork:
  %wide = freeze i64 %seven
  %high = icmp ugt i32 %lane, 3
  br i1 %high, label %then, label %else

then:
  store volatile i32 0, ptr addrspace(1) %to
  %stays = icmp ne i32 %lane, 6
  br i1 %stays, label %again, label %exit

again:
  store volatile i32 1, ptr addrspace(1) %to
  br label %else

else:
  %free = trunc i64 %wide to i32
  br label %merge

merge:
  %value = phi i32 [ %free, %else ], [ 5, %entry ]
  %mask = call i32 @llvm.mygpu.lockstep.mask()
  %none = call i32 @llvm.mygpu.vote.ballot(i1 false, i32 %mask)
  %sum = add i32 %value, %none
  store i32 %sum, ptr addrspace(1) %to
  br label %exit

exit:
  %last = call i32 @llvm.mygpu.lockstep.mask()
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.lockstep.mask()
declare i32 @llvm.mygpu.vote.ballot(i1, i32)
