; Narrowing to half or bfloat must round once, to nearest with ties to even.
; A half product must be rounded before it is added to, as nothing allows fusing.

; RUN: %run-case %s

define void @lane(i32 %id, ptr %in, ptr %out) {
  %wide.at = getelementptr [2 x double], ptr %in, i32 %id
  %factor.at = getelementptr double, ptr %wide.at, i32 1
  %row = getelementptr [5 x i16], ptr %out, i32 %id
  %wide = load double, ptr %wide.at, align 8
  %factor.wide = load double, ptr %factor.at, align 8
  %single = fptrunc double %wide to float
  %factor = fptrunc double %factor.wide to float

  %direct = fptrunc double %wide to half
  store half %direct, ptr %row, align 2
  %stepwise = fptrunc float %single to half
  %slot1 = getelementptr i16, ptr %row, i32 1
  store half %stepwise, ptr %slot1, align 2
  %factor.half = fptrunc float %factor to half
  %product = fmul half %direct, %factor.half
  %sum = fadd half %product, %factor.half
  %slot2 = getelementptr i16, ptr %row, i32 2
  store half %sum, ptr %slot2, align 2

  %factor.brain = fptrunc float %factor to bfloat
  %slot3 = getelementptr i16, ptr %row, i32 3
  store bfloat %factor.brain, ptr %slot3, align 2
  %single.brain = fptrunc float %single to bfloat
  %product.brain = fmul bfloat %single.brain, %factor.brain
  %slot4 = getelementptr i16, ptr %row, i32 4
  store bfloat %product.brain, ptr %slot4, align 2
  ret void
}
