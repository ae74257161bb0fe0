; y = a * x + y in native IR: a spir_kernel that calls llvm.mygpu.* built-ins.
;
;   llc-mygpu saxpy.ll -o -

target triple = "spir64-mygpu"

define spir_kernel void @saxpy(ptr addrspace(1) %x, ptr addrspace(1) %y, float %a, i32 %n) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %size = call i32 @llvm.mygpu.block.size.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = mul i32 %block, %size
  %i = add i32 %first, %thread
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %update, label %done

update:
  %x.at = getelementptr float, ptr addrspace(1) %x, i32 %i
  %y.at = getelementptr float, ptr addrspace(1) %y, i32 %i
  %x.i = load float, ptr addrspace(1) %x.at
  %y.i = load float, ptr addrspace(1) %y.at
  %sum = call float @llvm.fma.f32(float %a, float %x.i, float %y.i)
  store float %sum, ptr addrspace(1) %y.at
  br label %done

done:
  ret void
}

declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.block.size.x()
declare i32 @llvm.mygpu.thread.id.x()
