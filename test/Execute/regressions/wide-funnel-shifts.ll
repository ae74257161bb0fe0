; The amount of a funnel shift of an odd, wide type needs no wide division.
; RUN: %fuzz replay %s

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = shl i32 %block, 6
  %id = add i32 %first, %thread
  %row = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %x.table = getelementptr i8, ptr addrspace(1) %in, i32 0
  %x.at = getelementptr [4 x i8], ptr addrspace(1) %x.table, i32 %id
  %x = load i96, ptr addrspace(1) %x.at, align 4
  %y.table = getelementptr i8, ptr addrspace(1) %in, i32 24
  %y.at = getelementptr [8 x i8], ptr addrspace(1) %y.table, i32 %id
  %y = load i96, ptr addrspace(1) %y.at, align 8
  %n = mul i96 %x, %y
  %left = call i96 @llvm.fshl(i96 %x, i96 %y, i96 %n)
  %left.to = getelementptr i8, ptr addrspace(1) %row, i32 0
  store i96 %left, ptr addrspace(1) %left.to
  %right = call i96 @llvm.fshr(i96 %x, i96 %y, i96 %n)
  %right.to = getelementptr i8, ptr addrspace(1) %row, i32 16
  store i96 %right, ptr addrspace(1) %right.to
  %count = zext i32 %id to i96
  %each = call i96 @llvm.fshl(i96 %x, i96 %y, i96 %count)
  %each.to = getelementptr i8, ptr addrspace(1) %row, i32 32
  store i96 %each, ptr addrspace(1) %each.to
  ret void
}
