; NVVM's flushing modes, conversions, byte operations and scoped atomics.
; RUN: llc-mygpu -verify-machineinstrs -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.zero.npy 'zeros(17, uint32)' %t.word.npy 'uint32([7])'
; RUN: mygpu-run %t.mgo modes --grid 1 --block 1 inout:%t.zero.npy:%t.out.npy \
; RUN:   inout:%t.word.npy:%t.left.npy f32:1e-45 f32:4 u32:7 u32:0x40100000
; RUN: %npy print --hex --per-line 1 %t.out.npy | FileCheck %s

define ptx_kernel void @modes(ptr %out, ptr %word, float %tiny, float %four, i32 %seven, i32 %high) {
  %joined = call double @llvm.nvvm.lohi.i2d(i32 %seven, i32 %high)
; CHECK: 00000000
  %v0 = call float @llvm.nvvm.mul.rn.ftz.f(float %tiny, float %four)
  %at0 = getelementptr i32, ptr %out, i32 0
  store float %v0, ptr %at0
; CHECK-NEXT: 00000004
  %v1 = call float @llvm.nvvm.mul.rn.f(float %tiny, float %four)
  %at1 = getelementptr i32, ptr %out, i32 1
  store float %v1, ptr %at1
; CHECK-NEXT: bf000000
  %v2 = call float @llvm.nvvm.div.rn.f(float %four, float -8.0)
  %at2 = getelementptr i32, ptr %out, i32 2
  store float %v2, ptr %at2
; CHECK-NEXT: 3e800000
  %v3 = call float @llvm.nvvm.rcp.rn.f(float %four)
  %at3 = getelementptr i32, ptr %out, i32 3
  store float %v3, ptr %at3
; CHECK-NEXT: 3f000000
  %v4 = call float @llvm.nvvm.rsqrt.approx.f(float %four)
  %at4 = getelementptr i32, ptr %out, i32 4
  store float %v4, ptr %at4
; CHECK-NEXT: 00000001
  %v5 = call i32 @llvm.nvvm.f2i.rp(float %tiny)
  %at5 = getelementptr i32, ptr %out, i32 5
  store i32 %v5, ptr %at5
; CHECK-NEXT: 00000000
  %v6 = call i32 @llvm.nvvm.f2i.rp.ftz(float %tiny)
  %at6 = getelementptr i32, ptr %out, i32 6
  store i32 %v6, ptr %at6
; CHECK-NEXT: 4f800000
  %v7 = call float @llvm.nvvm.ui2f.rn(i32 -1)
  %at7 = getelementptr i32, ptr %out, i32 7
  store float %v7, ptr %at7
; CHECK-NEXT: 40100000
  %v8 = call i32 @llvm.nvvm.d2i.hi(double %joined)
  %at8 = getelementptr i32, ptr %out, i32 8
  store i32 %v8, ptr %at8
; CHECK-NEXT: 00000007
  %v9 = call i32 @llvm.nvvm.d2i.lo(double %joined)
  %at9 = getelementptr i32, ptr %out, i32 9
  store i32 %v9, ptr %at9
; CHECK-NEXT: 40800000
  %v10 = call float @llvm.nvvm.d2f.rn(double %joined)
  %at10 = getelementptr i32, ptr %out, i32 10
  store float %v10, ptr %at10
; CHECK-NEXT: 07004010
  %v11 = call i32 @llvm.nvvm.prmt(i32 %high, i32 %seven, i32 16434)
  %at11 = getelementptr i32, ptr %out, i32 11
  store i32 %v11, ptr %at11
; CHECK-NEXT: 00000014
  %v12 = call i32 @llvm.nvvm.idp4a.s.u(i32 -1, i32 %high, i32 100)
  %at12 = getelementptr i32, ptr %out, i32 12
  store i32 %v12, ptr %at12
; CHECK-NEXT: 00000007
  %v13 = call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %word, i32 5)
  %at13 = getelementptr i32, ptr %out, i32 13
  store i32 %v13, ptr %at13
; CHECK-NEXT: 0000000c
  %v14 = call i32 @llvm.nvvm.atomic.cas.gen.i.sys.i32.p0(ptr %word, i32 12, i32 -3)
  %at14 = getelementptr i32, ptr %out, i32 14
  store i32 %v14, ptr %at14
; CHECK-NEXT: fffffffd
  %v15 = call i32 @llvm.nvvm.atomic.max.gen.i.cta.i32.p0(ptr %word, i32 2)
  %at15 = getelementptr i32, ptr %out, i32 15
  store i32 %v15, ptr %at15
; CHECK-NEXT: 00000002
  %v16 = call i32 @llvm.nvvm.atomic.exch.gen.i.sys.i32.p0(ptr %word, i32 0)
  %at16 = getelementptr i32, ptr %out, i32 16
  store i32 %v16, ptr %at16
  ret void
}
