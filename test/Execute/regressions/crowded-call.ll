; With 16 registers, a call's arguments leave room for nothing else. So no code
; may be scheduled among their moves, and none may be reloaded as part of a
; wider tuple.
; RUN: %fuzz replay %s --compiler='llc-mygpu -O0 -mygpu-max-registers=16'
; RUN: %fuzz replay %s --compiler='llc-mygpu -O2 -mygpu-max-registers=16 -mygpu-tuning=false'

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()

define i32 @sum(i32 %x0, i32 %x1, i32 %x2, i32 %x3, i32 %x4, i32 %x5, i32 %x6, i32 %x7, i32 %x8, i32 %x9, i32 %x10, i32 %x11, <4 x i32> %u, <4 x i32> %v) noinline {
  %both = mul <4 x i32> %u, %v
  %s0 = call i32 @llvm.vector.reduce.add(<4 x i32> %both)
  %s1 = xor i32 %x0, %s0
  %s2 = sub i32 %x1, %s1
  %s3 = xor i32 %x2, %s2
  %s4 = sub i32 %x3, %s3
  %s5 = xor i32 %x4, %s4
  %s6 = sub i32 %x5, %s5
  %s7 = xor i32 %x6, %s6
  %s8 = sub i32 %x7, %s7
  %s9 = xor i32 %x8, %s8
  %s10 = sub i32 %x9, %s9
  %s11 = xor i32 %x10, %s10
  %s12 = sub i32 %x11, %s11
  ret i32 %s12
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = shl i32 %block, 6
  %id = add i32 %first, %thread
  %at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %at0 = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 0
  %v0 = load <4 x i32>, ptr addrspace(1) %at0
  %x0 = extractelement <4 x i32> %v0, i32 0
  %x1 = extractelement <4 x i32> %v0, i32 1
  %x2 = extractelement <4 x i32> %v0, i32 2
  %x3 = extractelement <4 x i32> %v0, i32 3
  %at1 = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 1
  %v1 = load <4 x i32>, ptr addrspace(1) %at1
  %x4 = extractelement <4 x i32> %v1, i32 0
  %x5 = extractelement <4 x i32> %v1, i32 1
  %x6 = extractelement <4 x i32> %v1, i32 2
  %x7 = extractelement <4 x i32> %v1, i32 3
  %at2 = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 2
  %v2 = load <4 x i32>, ptr addrspace(1) %at2
  %x8 = extractelement <4 x i32> %v2, i32 0
  %x9 = extractelement <4 x i32> %v2, i32 1
  %x10 = extractelement <4 x i32> %v2, i32 2
  %x11 = extractelement <4 x i32> %v2, i32 3
  %slot = getelementptr ptr, ptr addrspace(1) %out, i32 %id
  %own = getelementptr i8, ptr addrspace(1) %slot, i32 1024
  store ptr @sum, ptr addrspace(1) %own
  %callee = load volatile ptr, ptr addrspace(1) %own
  %one = call i32 %callee(i32 %x0, i32 %x1, i32 %x2, i32 %x3, i32 %x4, i32 %x5, i32 %x6, i32 %x7, i32 %x8, i32 %x9, i32 %x10, i32 %x11, <4 x i32> %v0, <4 x i32> %v1)
  %two = call i32 %callee(i32 %one, i32 %x11, i32 %x10, i32 %x9, i32 %x8, i32 %x7, i32 %x6, i32 %x5, i32 %x4, i32 %x3, i32 %x2, i32 %x1, <4 x i32> %v2, <4 x i32> %v0)
  store ptr null, ptr addrspace(1) %own
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %two, ptr addrspace(1) %to
  ret void
}
