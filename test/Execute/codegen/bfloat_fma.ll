; A fused multiply-add of bfloats rounds once. The host rounds twice, so exact
; fractions are the reference.

; RUN: %run-case %s

define spir_kernel void @bfloat_fma(ptr %in, ptr %out) {
  %id = call i32 @llvm.mygpu.thread.id.x()
  %a.at = getelementptr [3 x bfloat], ptr %in, i32 %id, i32 0
  %a = load bfloat, ptr %a.at
  %b.at = getelementptr [3 x bfloat], ptr %in, i32 %id, i32 1
  %b = load bfloat, ptr %b.at
  %c.at = getelementptr [3 x bfloat], ptr %in, i32 %id, i32 2
  %c = load bfloat, ptr %c.at
  %sum = call bfloat @llvm.fma(bfloat %a, bfloat %b, bfloat %c)
  %at = getelementptr bfloat, ptr %out, i32 %id
  store bfloat %sum, ptr %at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
