; A value that is computed again after a loop is computed before a call's
; arguments. Among them, 16 registers have no room for it and for its source.
; RUN: %fuzz replay %s --compiler='llc-mygpu -O3 -mygpu-max-registers=16 -verify-machineinstrs'

declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()

define i64 @mix(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g) noinline {
  %ab = sub i64 %a, %b
  %abc = xor i64 %ab, %c
  %de = sub i64 %d, %e
  %def = mul i64 %de, %f
  %defg = xor i64 %def, %g
  %all = add i64 %abc, %defg
  ret i64 %all
}

define i64 @loop_then_call(i64 %x, i32 %count) noinline {
entry:
  br label %loop

loop:
  %left = phi i32 [ %count, %entry ], [ %next, %loop ]
  %inverse = xor i64 %x, -1
  %next = sub i32 %left, 2
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done

done:
  %mixed = call i64 @mix(i64 1, i64 2, i64 3, i64 4, i64 5, i64 %inverse, i64 7)
  %result = mul i64 %mixed, %x
  ret i64 %result
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = shl i32 %block, 6
  %id = add i32 %first, %thread
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %from
  %result = call i64 @loop_then_call(i64 %x, i32 %thread)
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %result, ptr addrspace(1) %to
  ret void
}
