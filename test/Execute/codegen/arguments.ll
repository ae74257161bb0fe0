; The compiler reads each argument where the launcher has put it.

; RUN: %run-case %s

define spir_kernel void @arguments(ptr %out, i8 %a, i16 %b, i1 %c, half %d, i64 %e, double %f, <2 x half> %g, ptr addrspace(4) %h) {
  %id = call i32 @llvm.mygpu.thread.id.x()
  %a.wide = sext i8 %a to i32
  %b.wide = zext i16 %b to i32
  %ab = mul i32 %a.wide, %b.wide
  %flag = select i1 %c, i32 70, i32 9
  %d.times = fmul half %d, 4.0
  %half = fptosi half %d.times to i32
  %e.high = ashr i64 %e, 32
  %long = trunc i64 %e.high to i32
  %f.times = fmul double %f, 4.0
  %double = fptosi double %f.times to i32
  %g.product = call half @llvm.vector.reduce.fmul(half 1.0, <2 x half> %g)
  %pair = fptosi half %g.product to i32
  %h.at = getelementptr i32, ptr addrspace(4) %h, i32 %id
  %constant = load i32, ptr addrspace(4) %h.at
  %ab.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 0
  store i32 %ab, ptr %ab.at
  %flag.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 1
  store i32 %flag, ptr %flag.at
  %half.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 2
  store i32 %half, ptr %half.at
  %long.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 3
  store i32 %long, ptr %long.at
  %double.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 4
  store i32 %double, ptr %double.at
  %pair.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 5
  store i32 %pair, ptr %pair.at
  %constant.at = getelementptr [7 x i32], ptr %out, i32 %id, i32 6
  store i32 %constant, ptr %constant.at
  ret void
}

declare i32 @llvm.mygpu.thread.id.x()
