; Denormal operands and results must be kept, and division and square root rounded correctly.
; frem must be exact, with the dividend's sign, however large the quotient is.

; RUN: %run-case %s

define internal void @put(ptr %row, i32 %slot, float %value) {
  %at = getelementptr float, ptr %row, i32 %slot
  store float %value, ptr %at, align 4
  ret void
}

; Both operands are finite and not zero, so no result is NaN.
define void @lane(i32 %id, ptr %in, ptr %out) {
  %a.at = getelementptr [2 x float], ptr %in, i32 %id
  %b.at = getelementptr float, ptr %a.at, i32 1
  %row = getelementptr [5 x float], ptr %out, i32 %id
  %a = load float, ptr %a.at, align 4
  %b = load float, ptr %b.at, align 4

  %sum = fadd float %a, %b
  call void @put(ptr %row, i32 0, float %sum)
  %product = fmul float %a, %b
  call void @put(ptr %row, i32 1, float %product)
  %quotient = fdiv float %a, %b
  call void @put(ptr %row, i32 2, float %quotient)
  %size = call float @llvm.fabs.f32(float %a)
  %root = call float @llvm.sqrt.f32(float %size)
  call void @put(ptr %row, i32 3, float %root)
  %remainder = frem float %a, %b
  call void @put(ptr %row, i32 4, float %remainder)
  ret void
}
