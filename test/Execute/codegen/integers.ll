; Integer arithmetic of every kind of width. A narrow value arrives with rubbish
; above its bits, which no operation may let through.

; RUN: %run-functions %s

; FOR N = 1, 7, 8, 16, 24, 32, 33, 64

define i$N @add(i$N %a, i$N %b) {
  %r = add i$N %a, %b
  ret i$N %r
}

define i$N @sub(i$N %a, i$N %b) {
  %r = sub i$N %a, %b
  ret i$N %r
}

define i$N @mul(i$N %a, i$N %b) {
  %r = mul i$N %a, %b
  ret i$N %r
}

define i$N @logic(i$N %a, i$N %b, i$N %c) {
  %not = xor i$N %a, -1
  %and = and i$N %not, %b
  %or = or i$N %a, %c
  %r = xor i$N %and, %or
  ret i$N %r
}

define i$N @multiply_add(i$N %a, i$N %b, i$N %c) {
  %product = mul i$N %a, %b
  %r = add i$N %product, %c
  ret i$N %r
}

define i$N @smin(i$N %a, i$N %b) {
  %r = call i$N @llvm.smin(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @smax(i$N %a, i$N %b) {
  %r = call i$N @llvm.smax(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @umin(i$N %a, i$N %b) {
  %r = call i$N @llvm.umin(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @umax(i$N %a, i$N %b) {
  %r = call i$N @llvm.umax(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @sadd_sat(i$N %a, i$N %b) {
  %r = call i$N @llvm.sadd.sat(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @ssub_sat(i$N %a, i$N %b) {
  %r = call i$N @llvm.ssub.sat(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @uadd_sat(i$N %a, i$N %b) {
  %r = call i$N @llvm.uadd.sat(i$N %a, i$N %b)
  ret i$N %r
}

define i$N @usub_sat(i$N %a, i$N %b) {
  %r = call i$N @llvm.usub.sat(i$N %a, i$N %b)
  ret i$N %r
}

define i1 @sadd_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.sadd.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i1 @uadd_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.uadd.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i1 @ssub_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.ssub.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i1 @usub_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.usub.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i1 @smul_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.smul.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i1 @umul_overflows(i$N %a, i$N %b) {
  %both = call { i$N, i1 } @llvm.umul.with.overflow(i$N %a, i$N %b)
  %r = extractvalue { i$N, i1 } %both, 1
  ret i1 %r
}

define i$N @abs(i$N %a) {
  %r = call i$N @llvm.abs(i$N %a, i1 false)
  ret i$N %r
}

; FOR N:W = 8:16, 16:32, 32:64, 64:128
; FOR E = sext, zext

define i$N @high_product(i$N %a, i$N %b) {
  %x = $E i$N %a to i$W
  %y = $E i$N %b to i$W
  %product = mul i$W %x, %y
  %high = lshr i$W %product, $N
  %r = trunc i$W %high to i$N
  ret i$N %r
}

define i64 @wide_multiply_add(i32 %a, i32 %b, i64 %c) {
  %x = $E i32 %a to i64
  %y = $E i32 %b to i64
  %product = mul i64 %x, %y
  %r = add i64 %product, %c
  ret i64 %r
}

define i64 @scaled_index(i32 %a, i64 %b) {
  %x = $E i32 %a to i64
  %scaled = shl i64 %x, 3
  %r = add i64 %scaled, %b
  ret i64 %r
}

; Constants that fit a source slot, and some that just do not.
; FOR K = -1, 2147483647, 2147483648, -2147483649, 4294967296
; FOR O = add, mul, and, xor

define i64 @constant(i64 %a) {
  %r = $O i64 %a, $K
  ret i64 %r
}
