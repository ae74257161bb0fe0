; Each kind of minimum and maximum must treat quiet NaNs and signed zeros by its own rule.
; A compare and select must not be mistaken for one of them.

; RUN: %run-case %s

; Stores the bits, with one pattern for every NaN.
define internal void @put(ptr %row, i32 %slot, float %value) {
  %nan = fcmp uno float %value, 0.0
  %raw = bitcast float %value to i32
  %bits = select i1 %nan, i32 -1, i32 %raw
  %at = getelementptr i32, ptr %row, i32 %slot
  store i32 %bits, ptr %at, align 4
  ret void
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %a.at = getelementptr [2 x float], ptr %in, i32 %id
  %b.at = getelementptr float, ptr %a.at, i32 1
  %row = getelementptr [8 x i32], ptr %out, i32 %id
  %a = load float, ptr %a.at, align 4
  %b = load float, ptr %b.at, align 4

  %minimum = call float @llvm.minimum.f32(float %a, float %b)
  call void @put(ptr %row, i32 0, float %minimum)
  %maximum = call float @llvm.maximum.f32(float %a, float %b)
  call void @put(ptr %row, i32 1, float %maximum)
  %least.number = call float @llvm.minimumnum.f32(float %a, float %b)
  call void @put(ptr %row, i32 2, float %least.number)
  %greatest.number = call float @llvm.maximumnum.f32(float %a, float %b)
  call void @put(ptr %row, i32 3, float %greatest.number)

  ; Adding zero hides the sign of a zero, on which targets differ for minnum.
  %minnum = call float @llvm.minnum.f32(float %a, float %b)
  %minnum.unsigned = fadd float %minnum, 0.0
  call void @put(ptr %row, i32 4, float %minnum.unsigned)

  %less = fcmp olt float %a, %b
  %ordered.pick = select i1 %less, float %a, float %b
  call void @put(ptr %row, i32 5, float %ordered.pick)
  %not.less = fcmp uge float %a, %b
  %unordered.pick = select i1 %not.less, float %a, float %b
  call void @put(ptr %row, i32 6, float %unordered.pick)

  %a.wide = fpext float %a to double
  %b.wide = fpext float %b to double
  %b.tripled = fmul double %b.wide, 3.0
  %wide.maximum = call double @llvm.maximum.f64(double %a.wide, double %b.tripled)
  %narrowed = fptrunc double %wide.maximum to float
  call void @put(ptr %row, i32 7, float %narrowed)
  ret void
}
