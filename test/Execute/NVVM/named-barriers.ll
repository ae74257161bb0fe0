; Barriers for some of a block's warps work on each processor and in each mode.

; RUN: %npy make %t.zero.npy 'zeros(176, int32)'
; DEFINE: %{cpu} =
; DEFINE: %{mode} =
; DEFINE: %{compile} = llc-mygpu -filetype=obj -mcpu=%{cpu} %s -o %t.mgo
; DEFINE: %{run} = mygpu-run %t.mgo meet --grid 1 --block 176 --check-races %{mode} inout:%t.zero.npy:%t.out.npy
; DEFINE: %{all} = %{run} && cmp %t.out.npy %t.right.npy && \
; DEFINE:   %{run} --timing && cmp %t.out.npy %t.right.npy && \
; DEFINE:   %{run} --shuffle=1 && cmp %t.out.npy %t.right.npy
; RUN: %npy make %t.right.npy 'array([0] * 64 + [6 + 4 * (63 - i) for i in range(64)] + [0] * 48, int32) + \
; RUN:   array([22 << 16 | 2 << 24] * 64 + [21 << 16] * 64 + [16 << 16 | 3 << 24] * 48, int32) + (59 << 9)'

; REDEFINE: %{cpu} = mg100
; RUN: %{compile} && %{all}
; RUN: %{compile} -O0 && %{all}
; REDEFINE: %{cpu} = mg10
; RUN: %{compile} && %{all}
; REDEFINE: %{cpu} = mg16
; RUN: %{compile} && %{all}
; REDEFINE: %{cpu} = mg64
; RUN: %{compile} && %{all}

; A count that the block cannot reach is a fault, and so is a barrier that is not there.
; RUN: not mygpu-run %t.mgo given --grid 1 --block 64 i32:1 i32:96 2>&1 | grep trapped
; RUN: not mygpu-run %t.mgo given --grid 1 --block 64 i32:1 i32:48 2>&1 | grep trapped
; RUN: not mygpu-run %t.mgo given --grid 1 --block 64 i32:16 i32:64 2>&1 | grep trapped
; RUN: not mygpu-run %t.mgo given --grid 1 --block 192 i32:1 i32:128 2>&1 | grep deadlock
; More warps than the count take turns.
; RUN: mygpu-run %t.mgo given --grid 1 --block 256 i32:15 i32:32 --shuffle=1

; Barriers without a count take no memory, and other kernels pay nothing.
; RUN: llc-mygpu %s -o - | FileCheck %s
; CHECK-LABEL: {{^}}given:
; CHECK:       fence
; CHECK:       atoms.cas
; CHECK:       fence
; CHECK-LABEL: {{^}}whole:
; CHECK-NOT:   sts
; CHECK:       bar.sync
; CHECK-NOT:   {{sts|bar\.}}
; CHECK-LABEL: .kernel meet
; CHECK:       .shared_bytes 320
; CHECK-LABEL: .kernel whole
; CHECK-NOT:   .shared_bytes
; CHECK:       .end_kernel

@queue = addrspace(3) global [64 x i32] poison

; Group 0 of 64 threads fills a queue four times, and group 1 empties it. The
; third group is short. Each then takes votes of its own, and all take one.
define ptx_kernel void @meet(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = lshr i32 %id, 6
  %rank = and i32 %id, 63
  switch i32 %group, label %vote [ i32 0, label %produce
                                   i32 1, label %consume ]

produce:
  %made = phi i32 [ 0, %entry ], [ %made.next, %produce ]
  %item = add i32 %made, %rank
  %to = getelementptr i32, ptr addrspace(3) @queue, i32 %rank
  store i32 %item, ptr addrspace(3) %to
  call void @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 1, i32 128)
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 2, i32 128)
  %made.next = add i32 %made, 1
  %make.more = icmp ult i32 %made.next, 4
  br i1 %make.more, label %produce, label %vote

consume:
  %taken = phi i32 [ 0, %entry ], [ %taken.next, %consume ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %consume ]
  call void @llvm.nvvm.barrier.cta.sync.count(i32 1, i32 128)
  %mirror = xor i32 %rank, 63
  %from = getelementptr i32, ptr addrspace(3) @queue, i32 %mirror
  %got = load i32, ptr addrspace(3) %from
  call void @llvm.nvvm.barrier.cta.arrive.count(i32 2, i32 128)
  %sum.next = add i32 %sum, %got
  %taken.next = add i32 %taken, 1
  %take.more = icmp ult i32 %taken.next, 4
  br i1 %take.more, label %consume, label %vote

vote:
  %total = phi i32 [ 0, %entry ], [ 0, %produce ], [ %sum.next, %consume ]
  %own = add i32 %group, 3
  %rest = urem i32 %id, 3
  %third = icmp eq i32 %rest, 0
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.count(i32 %own, i32 64, i1 %third)
  %late = icmp ugt i32 %id, 100
  %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.count(i32 %own, i32 64, i1 %late)
  %end = icmp eq i32 %rank, %group
  %even = icmp ne i32 %group, 1
  %chosen = and i1 %end, %even
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.count(i32 %own, i32 64, i1 %chosen)
  br i1 %even, label %uncounted, label %counted

; To leave the count out is to give that of the block.
uncounted:
  %a = call i32 @llvm.nvvm.barrier.cta.red.popc.all(i32 6, i1 %third)
  br label %done

counted:
  %b = call i32 @llvm.nvvm.barrier.cta.red.popc.count(i32 6, i32 192, i1 %third)
  br label %done

done:
  %everyone = phi i32 [ %a, %uncounted ], [ %b, %counted ]
  %f0 = shl i32 %everyone, 9
  %f1 = shl i32 %count, 16
  %f2 = select i1 %all, i32 u0x1000000, i32 0
  %f3 = select i1 %any, i32 u0x2000000, i32 0
  %r0 = or i32 %total, %f0
  %r1 = or i32 %r0, %f1
  %r2 = or i32 %r1, %f2
  %r3 = or i32 %r2, %f3
  %at = getelementptr i32, ptr %out, i32 %id
  store i32 %r3, ptr %at
  ret void
}

define ptx_kernel void @given(i32 %number, i32 %count) {
  call void @llvm.nvvm.barrier.cta.sync.count(i32 %number, i32 %count)
  ret void
}

define ptx_kernel void @whole() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 7)
  ret void
}
