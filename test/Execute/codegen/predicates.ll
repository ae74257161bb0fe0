; Comparisons, and what is done with their results.

; RUN: %run-functions %s

; FOR N = 1, 8, 32, 64
; FOR C = eq, ne, ult, ule, ugt, uge, slt, sle, sgt, sge

define i1 @compare(i$N %a, i$N %b) {
  %r = icmp $C i$N %a, %b
  ret i1 %r
}

define i1 @compare_with_constant(i64 %a) {
  %r = icmp $C i64 %a, 4294967296
  ret i1 %r
}

; FOR T = half, bfloat, float, double
; FOR C = oeq, one, olt, ole, ogt, oge, ord, uno, ueq, une, ult, ule, ugt, uge

define i1 @compare($T %a, $T %b) {
  %r = fcmp $C $T %a, %b
  ret i1 %r
}

; FOR T = i1, i8, i32, i64, half, bfloat, float, double, <2 x half>, <4 x i32>

define $T @select(i1 %p, $T %a, $T %b) {
  %r = select i1 %p, $T %a, $T %b
  ret $T %r
}

define $T @phi(i1 %p, $T %a, $T %b) {
  br i1 %p, label %first, label %second
first:
  br label %join
second:
  br label %join
join:
  %r = phi $T [ %a, %first ], [ %b, %second ]
  ret $T %r
}

define i32 @logic(i32 %a, i32 %b, i32 %c) {
  %p = icmp slt i32 %a, %b
  %q = icmp ult i32 %b, %c
  %s = icmp eq i32 %a, %c
  %not = xor i1 %q, true
  %and = and i1 %p, %not
  %or = or i1 %and, %s
  %r = sext i1 %or to i32
  ret i32 %r
}

; FOR N = 8, 32, 64
; FOR O = scmp, ucmp

define i8 @three_way(i$N %a, i$N %b) {
  %r = call i8 @llvm.$O(i$N %a, i$N %b)
  ret i8 %r
}
