; The arithmetic intrinsics whose import is more than a change of name.
; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.zero.npy 'zeros((4, 9), uint32)' \
; RUN:   %t.in.npy 'float32([[1, 1e-10], [-1.5, 1e-10], [3e38, 3e38], [0.25, -0.25]])'
; RUN: mygpu-run %t.mgo arithmetic --grid 1 --block 4 in:%t.in.npy inout:%t.zero.npy:%t.out.npy
; RUN: %npy print --hex --per-line 9 %t.out.npy | FileCheck %s

;             add.rz   add.rm   add.rp   saturate f2i.rm   mulhi    mul24    sad      fmin
; CHECK:      3f800000 3f800000 3f800001 3f800000 00000001 0b9f8bcc 0ab93201 10a41902 2edbe6ff
; CHECK-NEXT: bfbfffff bfc00000 bfbfffff 00000000 fffffffe f43d4f46 0ab93201 90e41902 bfc00000
; CHECK-NEXT: 7f7fffff 7f7fffff 7f800000 3f800000 7fffffff 3f6213ca 4bebdaa4 00000001 7f61b1e6
; CHECK-NEXT: 00000000 80000000 00000000 3e800000 00000000 f0024000 00000000 80000001 be800000
define ptx_kernel void @arithmetic(ptr %in, ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x.at = getelementptr [2 x float], ptr %in, i32 %lane
  %y.at = getelementptr float, ptr %x.at, i32 1
  %x = load float, ptr %x.at
  %y = load float, ptr %y.at
  %i = bitcast float %x to i32
  %j = bitcast float %y to i32

  %rz = call float @llvm.nvvm.add.rz.f(float %x, float %y)
  %rm = call float @llvm.nvvm.add.rm.f(float %x, float %y)
  %rp = call float @llvm.nvvm.add.rp.f(float %x, float %y)
  %unit = call float @llvm.nvvm.saturate.f(float %x)
  %floor = call i32 @llvm.nvvm.f2i.rm(float %x)
  %high = call i32 @llvm.nvvm.mulhi.i(i32 %i, i32 %j)
  %short = call i32 @llvm.nvvm.mul24.i(i32 %j, i32 %j)
  %apart = call i32 @llvm.nvvm.sad.ui(i32 %i, i32 %j, i32 1)
  %least = call float @llvm.nvvm.fmin.f(float %x, float %y)

  %row = getelementptr [9 x i32], ptr %out, i32 %lane
  %rz.at = getelementptr i32, ptr %row, i32 0
  store float %rz, ptr %rz.at
  %rm.at = getelementptr i32, ptr %row, i32 1
  store float %rm, ptr %rm.at
  %rp.at = getelementptr i32, ptr %row, i32 2
  store float %rp, ptr %rp.at
  %unit.at = getelementptr i32, ptr %row, i32 3
  store float %unit, ptr %unit.at
  %floor.at = getelementptr i32, ptr %row, i32 4
  store i32 %floor, ptr %floor.at
  %high.at = getelementptr i32, ptr %row, i32 5
  store i32 %high, ptr %high.at
  %short.at = getelementptr i32, ptr %row, i32 6
  store i32 %short, ptr %short.at
  %apart.at = getelementptr i32, ptr %row, i32 7
  store i32 %apart, ptr %apart.at
  %least.at = getelementptr i32, ptr %row, i32 8
  store float %least, ptr %least.at
  ret void
}
