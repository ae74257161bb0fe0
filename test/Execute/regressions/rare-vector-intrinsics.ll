; The type legalizer has no rule for these on the machine's vectors.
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
  %x = load <2 x i32>, ptr addrspace(1) %x.at, align 4
  %y.table = getelementptr i8, ptr addrspace(1) %in, i32 8
  %y.at = getelementptr [8 x i8], ptr addrspace(1) %y.table, i32 %id
  %y = load <2 x i32>, ptr addrspace(1) %y.at, align 8
  %product = call <2 x i32> @llvm.clmul(<2 x i32> %x, <2 x i32> %y)
  %product.to = getelementptr i8, ptr addrspace(1) %row, i32 0
  store <2 x i32> %product, ptr addrspace(1) %product.to
  %mask = icmp ult <2 x i32> %x, %y
  %last = call i32 @llvm.experimental.vector.extract.last.active(<2 x i32> %x, <2 x i1> %mask, i32 %a)
  %last.to = getelementptr i8, ptr addrspace(1) %row, i32 16
  store i32 %last, ptr addrspace(1) %last.to
  ret void
}
