; The load is needed only after the branch, but must not sink past the store.

; RUN: %fuzz replay %s --compiler='llc-mygpu -O3'

@cell = internal addrspace(3) global [4 x i8] undef, align 4

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
entry:
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %block = call i32 @llvm.mygpu.block.id.x()
  %own = getelementptr [2 x [4 x i32]], ptr addrspace(1) %out, i32 %thread, i32 %block
  %generic = addrspacecast ptr addrspace(1) %own to ptr
  %never = icmp eq i32 %a, 0
  %either = select i1 %never, ptr addrspacecast (ptr addrspace(3) @cell to ptr), ptr %generic
  %old = load i32, ptr %either
  store i32 %a, ptr addrspace(1) %own
  %odd = trunc i32 %thread to i1
  br i1 %odd, label %use, label %exit

use:
  %next = getelementptr i32, ptr addrspace(1) %own, i32 1
  store i32 %old, ptr addrspace(1) %next
  call void asm sideeffect "", ""()
  br label %exit

exit:
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()
