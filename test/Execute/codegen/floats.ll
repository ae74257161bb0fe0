; Floating-point arithmetic is exact to the bit: zeros keep their signs, and
; subnormals are not flushed.

; RUN: %run-functions %s

; FOR T = half, bfloat, float, double, <2 x half>
; FOR O = fadd, fsub, fmul

define $T @arithmetic($T %a, $T %b) {
  %r = $O $T %a, %b
  ret $T %r
}

define $T @with_modifiers($T %a, $T %b) {
  %size = call $T @llvm.fabs($T %a)
  %x = fneg $T %size
  %y = fneg $T %b
  %r = $O $T %x, %y
  ret $T %r
}

define $T @negate($T %a) {
  %r = fneg $T %a
  ret $T %r
}

; FOR O = copysign, minimum, maximum, minimumnum, maximumnum

define $T @binary($T %a, $T %b) {
  %r = call $T @llvm.$O($T %a, $T %b)
  ret $T %r
}

; These may give either zero for a pair of zeros; adding zero hides which.
; FOR O = minnum, maxnum

define $T @loose($T %a, $T %b) {
  %chosen = call $T @llvm.$O($T %a, $T %b)
  %r = fadd $T %chosen, zeroinitializer
  ret $T %r
}

; FOR O = fabs, floor, ceil, trunc, rint, nearbyint, roundeven, round

define $T @unary($T %a) {
  %r = call $T @llvm.$O($T %a)
  ret $T %r
}

; FOR T = half, float, double, <2 x half>

define $T @fma($T %a, $T %b, $T %c) {
  %minus = fneg $T %c
  %r = call $T @llvm.fma($T %a, $T %b, $T %minus)
  ret $T %r
}

; FOR T = half, bfloat, float, double
; FOR K = 3, 516, 96, 144, 264, 60

define i1 @class($T %a) {
  %r = call i1 @llvm.is.fpclass($T %a, i32 $K)
  ret i1 %r
}

define $T @constant($T %a) {
  %r = fsub $T -1.5, %a
  ret $T %r
}

; Only a double whose low word is zero is an immediate.
define double @long_constant(double %a) {
  %r = fmul double %a, 0.1
  ret double %r
}

; FOR T = half, float, double

define double @sign_of_other(double %a, $T %b) {
  %negative = fcmp olt $T %b, 0.0
  %sign = select i1 %negative, float -1.0, float 1.0
  %wide = fpext float %sign to double
  %r = call double @llvm.copysign(double %a, double %wide)
  ret double %r
}

; FOR T = half, float, double

define $T @canonicalize($T %a) {
  %r = call $T @llvm.canonicalize($T %a)
  ret $T %r
}

; LLVM drops the conversion, and leaves a sign of another width.
; FOR S:L = half:float, half:double, bfloat:float, float:double

define $L @sign_of_narrower($L %a, $S %b) {
  %number = fcmp ord $S %b, 0.0
  %x = select i1 %number, $S %b, $S 1.0
  %sign = fpext $S %x to $L
  %r = call $L @llvm.copysign($L %a, $L %sign)
  ret $L %r
}

define $S @sign_of_wider($S %a, $L %b) {
  %number = fcmp ord $L %b, 0.0
  %x = select i1 %number, $L %b, $L 1.0
  %sign = fptrunc $L %x to $S
  %r = call $S @llvm.copysign($S %a, $S %sign)
  ret $S %r
}
