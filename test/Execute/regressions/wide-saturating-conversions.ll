; Conversions that saturate to more than 64 bits need no runtime library.
; RUN: %fuzz replay %s

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = shl i32 %block, 6
  %id = add i32 %first, %thread
  %row = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %f.table = getelementptr i8, ptr addrspace(1) %in, i32 3072
  %f.at = getelementptr [4 x i8], ptr addrspace(1) %f.table, i32 %id
  %f = load float, ptr addrspace(1) %f.at, align 4
  %d.table = getelementptr i8, ptr addrspace(1) %in, i32 4096
  %d.at = getelementptr [8 x i8], ptr addrspace(1) %d.table, i32 %id
  %d = load double, ptr addrspace(1) %d.at, align 8
  %large = fmul double %d, 0x43B0000000000000
  %s = call i128 @llvm.fptosi.sat(float %f)
  %s.to = getelementptr i8, ptr addrspace(1) %row, i32 0
  store i128 %s, ptr addrspace(1) %s.to
  %u = call i128 @llvm.fptoui.sat(double %large)
  %u.to = getelementptr i8, ptr addrspace(1) %row, i32 16
  store i128 %u, ptr addrspace(1) %u.to
  %s65 = call i65 @llvm.fptosi.sat(double %large)
  %s65.wide = sext i65 %s65 to i128
  %s65.wide.to = getelementptr i8, ptr addrspace(1) %row, i32 32
  store i128 %s65.wide, ptr addrspace(1) %s65.wide.to
  %u65 = call i65 @llvm.fptoui.sat(double %large)
  %u65.wide = zext i65 %u65 to i128
  %u65.wide.to = getelementptr i8, ptr addrspace(1) %row, i32 48
  store i128 %u65.wide, ptr addrspace(1) %u65.wide.to
  %small = call i128 @llvm.fptoui.sat(double %d)
  %small.to = getelementptr i8, ptr addrspace(1) %row, i32 64
  store i128 %small, ptr addrspace(1) %small.to
  ret void
}
