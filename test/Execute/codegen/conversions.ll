; Conversions round once, and saturate where the IR says so.

; RUN: %run-functions %s

; FOR T = half, float, double
; FOR N = 1, 8, 16, 32, 64
; FOR O = sitofp, uitofp

define $T @from_integer(i$N %a) {
  %r = $O i$N %a to $T
  ret $T %r
}

; The host rounds a wider integer twice on its way to a bfloat.
define bfloat @bfloat_from_integer(i16 %a) {
  %r = $O i16 %a to bfloat
  ret bfloat %r
}

; FOR T = half, bfloat, float, double
; FOR N = 1, 8, 19, 32, 64
; FOR O = fptosi, fptoui

define i$N @saturating($T %a) {
  %r = call i$N @llvm.$O.sat($T %a)
  ret i$N %r
}

; FOR N = 8, 32, 64

define i$N @in_range($T %a) {
  %above = fcmp ogt $T %a, -1.0
  %below = fcmp olt $T %a, 128.0
  %fits = and i1 %above, %below
  %x = select i1 %fits, $T %a, $T 0.0
  %r = $O $T %x to i$N
  ret i$N %r
}

; FOR S:L = half:float, half:double, bfloat:float, bfloat:double, float:double

define $L @widen($S %a) {
  %r = fpext $S %a to $L
  ret $L %r
}

define $S @narrow($L %a) {
  %r = fptrunc $L %a to $S
  ret $S %r
}

; FOR A:B = half:i16, bfloat:i16, half:bfloat, float:<2 x half>, double:i64, <4 x i8>:i32, <2 x i32>:double, <8 x half>:<2 x i64>

define $B @reinterpret($A %a) {
  %r = bitcast $A %a to $B
  ret $B %r
}

define $A @reinterpret_back($B %a) {
  %r = bitcast $B %a to $A
  ret $A %r
}

; FOR T = float, double
; FOR O = lrint, llrint, lround, llround

define i64 @to_nearest($T %a) {
  %size = call $T @llvm.fabs($T %a)
  %fits = fcmp olt $T %size, 1.0e9
  %x = select i1 %fits, $T %a, $T 0.5
  %r = call i64 @llvm.$O($T %x)
  ret i64 %r
}
