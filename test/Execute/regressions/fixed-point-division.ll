; Selection would make divisions of these, and has none.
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
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %raw.table = getelementptr i8, ptr addrspace(1) %in, i32 8
  %raw.at = getelementptr [8 x i8], ptr addrspace(1) %raw.table, i32 %id
  %raw = load i32, ptr addrspace(1) %raw.at, align 8
  %y = or i32 %raw, 1
  %s = call i32 @llvm.sdiv.fix.sat(i32 %x, i32 %y, i32 12)
  %s.to = getelementptr i8, ptr addrspace(1) %row, i32 0
  store i32 %s, ptr addrspace(1) %s.to
  %u = call i32 @llvm.udiv.fix.sat(i32 %x, i32 %y, i32 32)
  %u.to = getelementptr i8, ptr addrspace(1) %row, i32 16
  store i32 %u, ptr addrspace(1) %u.to
  %x.wide = sext i32 %x to i64
  %y.wide = sext i32 %y to i64
  %s.wide = call i64 @llvm.sdiv.fix(i64 %x.wide, i64 %y.wide, i32 30)
  %s.wide.to = getelementptr i8, ptr addrspace(1) %row, i32 32
  store i64 %s.wide, ptr addrspace(1) %s.wide.to
  %x.small = lshr i32 %x, 8
  %plain = call i32 @llvm.udiv.fix(i32 %x.small, i32 %y, i32 8)
  %plain.to = getelementptr i8, ptr addrspace(1) %row, i32 48
  store i32 %plain, ptr addrspace(1) %plain.to
  ret void
}
