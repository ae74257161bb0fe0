; Lane L copies the last L bytes of the input, and must read no further. Zeros
; fill the rest of its 16.
; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.in.npy 'arange(1, 17, dtype=uint8)' %t.ones.npy 'ones((17, 16), uint8)'
; RUN: mygpu-run %t.mgo copy --grid 1 --block 17 in:%t.in.npy inout:%t.ones.npy:%t.out.npy
; RUN: %npy check %t.out.npy '[r_[17 - n:17, zeros(16 - n)] for n in range(17)]'

@shared = internal addrspace(3) global [17 x <4 x i32>] poison

define ptx_kernel void @copy(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %own = getelementptr <4 x i32>, ptr addrspace(3) @shared, i32 %lane
  %skipped = sub i32 16, %lane
  %from = getelementptr i8, ptr addrspace(1) %in, i32 %skipped
  call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) %own, ptr addrspace(1) %from, i32 %lane)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.all()
  %copied = load <4 x i32>, ptr addrspace(3) %own
  %to = getelementptr <4 x i32>, ptr %out, i32 %lane
  store <4 x i32> %copied, ptr %to
  ret void
}
