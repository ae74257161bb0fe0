; RUN: opt-mygpu -codegen-opt-level=2 -passes='mygpu-lower-kernel-arguments,function(infer-address-spaces)' -S %s \
; RUN:   | FileCheck %s

%Pair = type { ptr, [4 x float] }

; The byte at 256 pushes the struct to 264.
; CHECK-LABEL: @read_in_place(
; CHECK-NOT: alloca
; CHECK: load ptr, ptr addrspace(101) inttoptr (i64 264 to ptr addrspace(101))
; CHECK: load float, ptr addrspace(101)
; CHECK: store float {{.*}}, ptr addrspace(1)
define spir_kernel void @read_in_place(i8 %i, ptr byval(%Pair) %pair) {
  %out = load ptr, ptr %pair
  %at = getelementptr %Pair, ptr %pair, i32 0, i32 1, i8 %i
  %value = load float, ptr %at
  store float %value, ptr %out
  ret void
}

; CHECK-LABEL: @written(
; CHECK-NEXT: [[COPY:%.*]] = alloca %Pair
; CHECK-NEXT: @llvm.memcpy.p0.p101.i64(ptr align 8 [[COPY]], {{.*}} 256 {{.*}}, i64 24,
; CHECK-NEXT: store ptr null, ptr [[COPY]]
define spir_kernel void @written(ptr byval(%Pair) %pair) {
  store ptr null, ptr %pair
  ret void
}

; CHECK-LABEL: @pointers(
; CHECK: %a = load i32, ptr addrspace(1) {{.*}} !invariant.load
; CHECK: %b = load i32, ptr addrspace(1) {{.*}}, align 4{{$}}
define spir_kernel void @pointers(ptr noalias readonly %frozen, ptr readonly %aliased) {
  %a = load i32, ptr %frozen
  %b = load i32, ptr %aliased
  ret void
}
