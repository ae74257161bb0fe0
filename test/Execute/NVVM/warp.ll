; The warp intrinsics whose import is more than a change of name.
; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.x.npy 'rng.integers(-2**31, 2**31, 32, int32)' %t.zero.npy 'zeros((16, 32), int32)'
; RUN: mygpu-run %t.mgo warp --grid 1 --block 32 in:%t.x.npy inout:%t.zero.npy:%t.out.npy
; RUN: %npy check %t.out.npy 'array([broadcast_to(row, 32) for lane in [arange(32)] for row in [ \
; RUN:   2**lane - 1, -2 * 2**lane, x.sum(), x.min(), x.view(uint32).max(), \
; RUN:   bitwise_xor.reduce(x), bitwise_and.reduce(x | 0x5000000a), \
; RUN:   x[where(lane % 8 < 5, lane + 3, lane)], lane % 8 < 5, lane % 8 >= 2, x[lane ^ 5], \
; RUN:   (x < 0).sum(), 0, 1, 0, 0x11111111 << lane % 4]]).astype(int32)' x=%t.x.npy

define void @put(ptr %column, i32 %row, i32 %value) {
  %at = getelementptr [32 x i32], ptr %column, i32 %row
  store i32 %value, ptr %at
  ret void
}

define void @flag(ptr %column, i32 %row, i1 %flag) {
  %value = zext i1 %flag to i32
  call void @put(ptr %column, i32 %row, i32 %value)
  ret void
}

define ptx_kernel void @warp(ptr %in, ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %at = getelementptr i32, ptr %in, i32 %lane
  %x = load i32, ptr %at
  %c = getelementptr i32, ptr %out, i32 %lane

  %below = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  call void @put(ptr %c, i32 0, i32 %below)
  %above = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.gt()
  call void @put(ptr %c, i32 1, i32 %above)

  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  call void @put(ptr %c, i32 2, i32 %sum)
  %min = call i32 @llvm.nvvm.redux.sync.min(i32 %x, i32 -1)
  call void @put(ptr %c, i32 3, i32 %min)
  %umax = call i32 @llvm.nvvm.redux.sync.umax(i32 %x, i32 -1)
  call void @put(ptr %c, i32 4, i32 %umax)
  %xor = call i32 @llvm.nvvm.redux.sync.xor(i32 %x, i32 -1)
  call void @put(ptr %c, i32 5, i32 %xor)
  %marked = or i32 %x, u0x5000000a
  %and = call i32 @llvm.nvvm.redux.sync.and(i32 %marked, i32 -1)
  call void @put(ptr %c, i32 6, i32 %and)

  ; Segments of eight lanes.
  %down = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 -1, i32 %x, i32 3, i32 u0x181f)
  %down.value = extractvalue { i32, i1 } %down, 0
  call void @put(ptr %c, i32 7, i32 %down.value)
  %down.valid = extractvalue { i32, i1 } %down, 1
  call void @flag(ptr %c, i32 8, i1 %down.valid)
  %up = call { i32, i1 } @llvm.nvvm.shfl.sync.up.i32p(i32 -1, i32 %x, i32 2, i32 u0x1800)
  %up.valid = extractvalue { i32, i1 } %up, 1
  call void @flag(ptr %c, i32 9, i1 %up.valid)
  %float = bitcast i32 %x to float
  %swapped = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %float, i32 5, i32 31)
  %bits = bitcast float %swapped to i32
  call void @put(ptr %c, i32 10, i32 %bits)

  %negative = icmp slt i32 %x, 0
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %negative)
  call void @put(ptr %c, i32 11, i32 %count)
  %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 0, i1 %negative)
  call void @flag(ptr %c, i32 12, i1 %all)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %negative)
  call void @flag(ptr %c, i32 13, i1 %any)
  %agree = call i1 @llvm.nvvm.vote.uni.sync(i32 -1, i1 %negative)
  call void @flag(ptr %c, i32 14, i1 %agree)
  %group = and i32 %lane, 3
  %peers = call i32 @llvm.nvvm.match.any.sync.i32(i32 -1, i32 %group)
  call void @put(ptr %c, i32 15, i32 %peers)
  ret void
}
