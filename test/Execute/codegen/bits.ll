; Shifts, rotations and counts of bits, by variable and by constant amounts.

; RUN: %run-functions %s

; FOR N = 7, 8, 16, 32, 33, 64
; FOR O = shl, lshr, ashr
; FOR F = fshl, fshr

define i$N @shift(i$N %a, i$N %b) {
  %amount = urem i$N %b, $N
  %r = $O i$N %a, %amount
  ret i$N %r
}

define i$N @funnel(i$N %a, i$N %b, i$N %c) {
  %r = call i$N @llvm.$F(i$N %a, i$N %c, i$N %b)
  ret i$N %r
}

define i$N @rotate(i$N %a, i$N %b) {
  %r = call i$N @llvm.$F(i$N %a, i$N %a, i$N %b)
  ret i$N %r
}

define i$N @ctpop(i$N %a) {
  %r = call i$N @llvm.ctpop(i$N %a)
  ret i$N %r
}

define i$N @bitreverse(i$N %a) {
  %r = call i$N @llvm.bitreverse(i$N %a)
  ret i$N %r
}

define i$N @ctlz(i$N %a) {
  %r = call i$N @llvm.ctlz(i$N %a, i1 false)
  ret i$N %r
}

define i$N @cttz(i$N %a) {
  %r = call i$N @llvm.cttz(i$N %a, i1 false)
  ret i$N %r
}

; FOR N = 16, 32, 48, 64

define i$N @bswap(i$N %a) {
  %r = call i$N @llvm.bswap(i$N %a)
  ret i$N %r
}

; Each side of the boundary between the words.
; FOR K = 1, 31, 32, 33, 63

define i64 @shift_by(i64 %a) {
  %r = $O i64 %a, $K
  ret i64 %r
}

define i64 @funnel_by(i64 %a, i64 %b) {
  %r = call i64 @llvm.$F(i64 %a, i64 %b, i64 $K)
  ret i64 %r
}

; FOR N = 1, 5, 8, 16, 31, 32, 40

define i64 @sign_extend(i$N %a) {
  %r = sext i$N %a to i64
  ret i64 %r
}

; FOR N = 8, 32, 64
; FOR K = 3, 16, -7
; FOR O = sdiv, udiv, srem, urem

define i$N @divide_by(i$N %a) {
  %r = $O i$N %a, $K
  ret i$N %r
}

; FOR O = ctlz, cttz

define i1 @count_one_bit(i1 %a) {
  %zeros = call i1 @llvm.$O(i1 %a, i1 false)
  %r = call i1 @llvm.ctpop(i1 %zeros)
  ret i1 %r
}
