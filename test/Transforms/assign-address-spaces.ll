; RUN: opt-mygpu -passes='mygpu-assign-address-spaces,function(infer-address-spaces)' -S %s \
; RUN:   | FileCheck %s

; CHECK: @self = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @self to ptr)
@self = global ptr @self

; CHECK-LABEL: @stack(
; CHECK: %array = alloca [4 x i32], align 4, addrspace(5)
; CHECK: @llvm.lifetime.start.p5(ptr addrspace(5) %array)
; CHECK: store volatile i32 1, ptr addrspace(5) %at
; CHECK: store ptr %array.generic, ptr addrspace(1) @self
define void @stack(i32 %i) {
  %array = alloca [4 x i32]
  call void @llvm.lifetime.start(ptr %array)
  %at = getelementptr i32, ptr %array, i32 %i
  store volatile i32 1, ptr %at
  store ptr %array, ptr @self
  ret void
}
