; A saturating conversion must clamp at the bounds of its own result type.
; NaN gives zero, and an infinite half gives the bound of the wide type.

; RUN: %run-case %s

define internal void @put(ptr %row, i32 %slot, i64 %value) {
  %at = getelementptr i64, ptr %row, i32 %slot
  store i64 %value, ptr %at, align 8
  ret void
}

define void @lane(i32 %id, ptr %in, ptr %out) {
  %wide.at = getelementptr double, ptr %in, i32 %id
  %row = getelementptr [8 x i64], ptr %out, i32 %id
  %wide = load double, ptr %wide.at, align 8
  %single = fptrunc double %wide to float
  %narrow = fptrunc float %single to half

  %s8 = call i8 @llvm.fptosi.sat.i8.f32(float %single)
  %s8.long = sext i8 %s8 to i64
  call void @put(ptr %row, i32 0, i64 %s8.long)
  %u16 = call i16 @llvm.fptoui.sat.i16.f32(float %single)
  %u16.long = zext i16 %u16 to i64
  call void @put(ptr %row, i32 1, i64 %u16.long)
  %s32 = call i32 @llvm.fptosi.sat.i32.f32(float %single)
  %s32.long = sext i32 %s32 to i64
  call void @put(ptr %row, i32 2, i64 %s32.long)
  %u32 = call i32 @llvm.fptoui.sat.i32.f64(double %wide)
  %u32.long = zext i32 %u32 to i64
  call void @put(ptr %row, i32 3, i64 %u32.long)
  %s64 = call i64 @llvm.fptosi.sat.i64.f64(double %wide)
  call void @put(ptr %row, i32 4, i64 %s64)
  %u64 = call i64 @llvm.fptoui.sat.i64.f32(float %single)
  call void @put(ptr %row, i32 5, i64 %u64)
  %from.half = call i64 @llvm.fptosi.sat.i64.f16(half %narrow)
  call void @put(ptr %row, i32 6, i64 %from.half)
  %s20 = call i20 @llvm.fptosi.sat.i20.f64(double %wide)
  %s20.long = sext i20 %s20 to i64
  call void @put(ptr %row, i32 7, i64 %s20.long)
  ret void
}
