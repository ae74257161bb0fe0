; The matrix unit through NVVM. Each lane finds its fragments as PTX lays them
; out, in matrices whose rows are A's rows and B's columns.
; RUN: llc-mygpu -filetype=obj %s -o %t.mgo
; RUN: %npy make %t.c.npy 'rng.integers(-99, 99, (16, 8)).astype(float32)' \
; RUN:   %t.a.npy 'rng.integers(-99, 99, (16, 16)).astype(float16)' \
; RUN:   %t.b.npy 'rng.integers(-99, 99, (8, 16)).astype(float16)'
; RUN: mygpu-run %t.mgo f16 --grid 1 --block 32 in:%t.a.npy in:%t.b.npy inout:%t.c.npy:%t.d.npy
; RUN: %npy check %t.d.npy 'a.astype(float) @ b.T + c' a=%t.a.npy b=%t.b.npy c=%t.c.npy

; A bf16 is the high half of an f32. These lie between 1 and 4.
; RUN: %npy make %t.a.npy 'rng.integers(0x3f80, 0x4080, (16, 16), uint16)' \
; RUN:   %t.b.npy 'rng.integers(0x3f80, 0x4080, (8, 16), uint16)'
; RUN: mygpu-run %t.mgo bf16 --grid 1 --block 32 in:%t.a.npy in:%t.b.npy inout:%t.c.npy:%t.d.npy
; RUN: %npy check %t.d.npy \
; RUN:   '(a.astype(uint32) << 16).view(float32) @ (b.astype(uint32) << 16).view(float32).T + c' \
; RUN:   a=%t.a.npy b=%t.b.npy c=%t.c.npy

; In a matrix of 16 halves or 8 floats to a row, the word that is %step words
; beyond the lane's first, for lanes that take %width words each.
define ptr @word(ptr %matrix, i32 %width, i32 %step) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %row = lshr i32 %lane, 2
  %part = and i32 %lane, 3
  %first = mul i32 %part, %width
  %column = add i32 %first, %step
  %at = getelementptr [8 x i32], ptr %matrix, i32 %row, i32 %column
  ret ptr %at
}

define ptx_kernel void @f16(ptr %a, ptr %b, ptr %c) {
  %a0.at = call ptr @word(ptr %a, i32 1, i32 0)
  %a0 = load <2 x half>, ptr %a0.at
  %a1.at = call ptr @word(ptr %a, i32 1, i32 64)
  %a1 = load <2 x half>, ptr %a1.at
  %a2.at = call ptr @word(ptr %a, i32 1, i32 4)
  %a2 = load <2 x half>, ptr %a2.at
  %a3.at = call ptr @word(ptr %a, i32 1, i32 68)
  %a3 = load <2 x half>, ptr %a3.at
  %b0.at = call ptr @word(ptr %b, i32 1, i32 0)
  %b0 = load <2 x half>, ptr %b0.at
  %b1.at = call ptr @word(ptr %b, i32 1, i32 4)
  %b1 = load <2 x half>, ptr %b1.at
  %c0.at = call ptr @word(ptr %c, i32 2, i32 0)
  %c0 = load float, ptr %c0.at
  %c1.at = call ptr @word(ptr %c, i32 2, i32 1)
  %c1 = load float, ptr %c1.at
  %c2.at = call ptr @word(ptr %c, i32 2, i32 64)
  %c2 = load float, ptr %c2.at
  %c3.at = call ptr @word(ptr %c, i32 2, i32 65)
  %c3 = load float, ptr %c3.at
  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(
      <2 x half> %a0, <2 x half> %a1, <2 x half> %a2, <2 x half> %a3,
      <2 x half> %b0, <2 x half> %b1, float %c0, float %c1, float %c2, float %c3)
  %d0 = extractvalue { float, float, float, float } %d, 0
  store float %d0, ptr %c0.at
  %d1 = extractvalue { float, float, float, float } %d, 1
  store float %d1, ptr %c1.at
  %d2 = extractvalue { float, float, float, float } %d, 2
  store float %d2, ptr %c2.at
  %d3 = extractvalue { float, float, float, float } %d, 3
  store float %d3, ptr %c3.at
  ret void
}

define ptx_kernel void @bf16(ptr %a, ptr %b, ptr %c) {
  %a0.at = call ptr @word(ptr %a, i32 1, i32 0)
  %a0 = load i32, ptr %a0.at
  %a1.at = call ptr @word(ptr %a, i32 1, i32 64)
  %a1 = load i32, ptr %a1.at
  %a2.at = call ptr @word(ptr %a, i32 1, i32 4)
  %a2 = load i32, ptr %a2.at
  %a3.at = call ptr @word(ptr %a, i32 1, i32 68)
  %a3 = load i32, ptr %a3.at
  %b0.at = call ptr @word(ptr %b, i32 1, i32 0)
  %b0 = load i32, ptr %b0.at
  %b1.at = call ptr @word(ptr %b, i32 1, i32 4)
  %b1 = load i32, ptr %b1.at
  %c0.at = call ptr @word(ptr %c, i32 2, i32 0)
  %c0 = load float, ptr %c0.at
  %c1.at = call ptr @word(ptr %c, i32 2, i32 1)
  %c1 = load float, ptr %c1.at
  %c2.at = call ptr @word(ptr %c, i32 2, i32 64)
  %c2 = load float, ptr %c2.at
  %c3.at = call ptr @word(ptr %c, i32 2, i32 65)
  %c3 = load float, ptr %c3.at
  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.bf16(
      i32 %a0, i32 %a1, i32 %a2, i32 %a3,
      i32 %b0, i32 %b1, float %c0, float %c1, float %c2, float %c3)
  %d0 = extractvalue { float, float, float, float } %d, 0
  store float %d0, ptr %c0.at
  %d1 = extractvalue { float, float, float, float } %d, 1
  store float %d1, ptr %c1.at
  %d2 = extractvalue { float, float, float, float } %d, 2
  store float %d2, ptr %c2.at
  %d3 = extractvalue { float, float, float, float } %d, 3
  store float %d3, ptr %c3.at
  ret void
}
