; Atomic operations of more than 64 bits stay whole while the lanes of a warp,
; and the warps of several blocks, fight for the same cells. Each step changes
; both halves of a cell alike, so a torn or lost one shows.

; RUN: %npy make %t.zero.npy 'zeros(16, uint64)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 3 --block 40 inout:%t.zero.npy:%t.npy
; DEFINE: %{check} = %npy check %t.npy \
; DEFINE:   '[120, 120, 120, 120, 39, 39, 120, 120, 0, 0, 0, 0, 7140, 0, 0x405e << 48, 0x406e << 48]'
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run} && %{check}
; RUN: llc-mygpu -O3 -mcpu=mg10 -filetype=obj %s -o %t.mgo && %{run} --timing && %{check}
; RUN: mygpu-cc -O3 --max-registers=16 %s -o %t.mgo && %{run} --shuffle=7 && %{check}
; RUN: llc-mygpu -O0 -mcpu=mg16 -filetype=obj %s -o %t.mgo && %{run} && %{check}
; RUN: mygpu-cc -O3 -mcpu=mg64 %s -o %t.mgo && %{run} && %{check}

@count = internal addrspace(3) global i128 poison, align 16
@flag = internal addrspace(1) global i256 0, align 32

define internal i128 @step(ptr %cell) noinline {
  %old = atomicrmw add ptr %cell, i128 u0x10000000000000001 seq_cst
  ret i128 %old
}

define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %own = alloca i128
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %wide = zext i32 %thread to i128
  %twice = mul i128 %wide, u0x10000000000000001
  %cell = getelementptr i128, ptr addrspace(1) %out, i32 1
  %most = getelementptr i128, ptr addrspace(1) %out, i32 2
  %shared.sum = getelementptr i128, ptr addrspace(1) %out, i32 3
  %torn = getelementptr i128, ptr addrspace(1) %out, i32 4
  %private.left = getelementptr i128, ptr addrspace(1) %out, i32 5
  %tickets = getelementptr i128, ptr addrspace(1) %out, i32 6
  %reals = getelementptr i128, ptr addrspace(1) %out, i32 7
  store atomic i128 0, ptr addrspace(3) @count monotonic, align 16
  call void @llvm.mygpu.barrier()

  ; Every thread draws another ticket, from 0 to 119.
  %generic = addrspacecast ptr addrspace(1) %out to ptr
  %drawn = call i128 @step(ptr %generic)
  %ticket = trunc i128 %drawn to i64
  atomicrmw add ptr addrspace(1) %tickets, i64 %ticket monotonic
  atomicrmw umax ptr addrspace(1) %most, i128 %twice monotonic
  atomicrmw fadd ptr addrspace(1) %reals, <2 x double> <double 1.0, double 2.0> monotonic

  store atomic i128 %twice, ptr %own monotonic, align 16
  atomicrmw sub ptr %own, i128 %twice monotonic
  %left = load atomic i128, ptr %own monotonic, align 16
  atomicrmw or ptr addrspace(1) %private.left, i128 %left monotonic

  %half = zext i128 %twice to i256
  %mine = mul i256 %half, u0x100000000000000000000000000000001
  store atomic i256 %mine, ptr addrspace(1) @flag release, align 32
  %any = load atomic i256, ptr addrspace(1) @flag acquire, align 32
  %high = lshr i256 %any, 128
  %differs = xor i256 %any, %high
  %tear = trunc i256 %differs to i128
  atomicrmw or ptr addrspace(1) %torn, i128 %tear monotonic
  br label %retry

retry:
  %seen = phi i128 [ 0, %entry ], [ %found, %retry ]
  %next = add i128 %seen, u0x10000000000000001
  %pair = cmpxchg ptr addrspace(1) %cell, i128 %seen, i128 %next acq_rel monotonic
  %found = extractvalue { i128, i1 } %pair, 0
  %won = extractvalue { i128, i1 } %pair, 1
  br i1 %won, label %choose, label %retry

  ; One shared cell, by both kinds of pointer.
choose:
  %odd = trunc i32 %thread to i1
  br i1 %odd, label %direct, label %indirect
direct:
  atomicrmw add ptr addrspace(3) @count, i128 u0x10000000000000001 syncscope("block") monotonic
  br label %join
indirect:
  call i128 @step(ptr addrspacecast (ptr addrspace(3) @count to ptr))
  br label %join
join:
  call void @llvm.mygpu.barrier()
  %sum = atomicrmw xchg ptr addrspace(3) @count, i128 0 monotonic
  atomicrmw add ptr addrspace(1) %shared.sum, i128 %sum monotonic
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare void @llvm.mygpu.barrier()
