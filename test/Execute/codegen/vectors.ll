; Vectors: those that are tuples of registers, those packed into words, and those
; that LLVM must widen or split.

; RUN: %run-functions %s

; FOR N:E = 2:i8, 4:i8, 16:i8, 2:i16, 3:i16, 2:i32, 3:i32, 4:i32, 8:i32, 2:i64, 2:half, 4:half, 2:bfloat, 2:float, 4:float, 2:double

define $E @extract(<$N x $E> %a, i8 %b) {
  %index = urem i8 %b, $N
  %r = extractelement <$N x $E> %a, i8 %index
  ret $E %r
}

define <$N x $E> @insert(<$N x $E> %a, i8 %b, $E %c) {
  %index = urem i8 %b, $N
  %r = insertelement <$N x $E> %a, $E %c, i8 %index
  ret <$N x $E> %r
}

define <4 x $E> @shuffle(<$N x $E> %a, <$N x $E> %b) {
  %r = shufflevector <$N x $E> %a, <$N x $E> %b, <4 x i32> <i32 3, i32 0, i32 2, i32 1>
  ret <4 x $E> %r
}

; FOR N:E = 4:i8, 3:i16, 4:i32, 2:i64

define <$N x $E> @arithmetic(<$N x $E> %a, <$N x $E> %b) {
  %product = mul <$N x $E> %a, %b
  %half = ashr <$N x $E> %a, splat ($E 1)
  %r = sub <$N x $E> %product, %half
  ret <$N x $E> %r
}

define <$N x $E> @choose(<$N x $E> %a, <$N x $E> %b) {
  %less = icmp slt <$N x $E> %a, %b
  %r = select <$N x i1> %less, <$N x $E> %b, <$N x $E> zeroinitializer
  ret <$N x $E> %r
}

define i$N @mask(<$N x $E> %a, <$N x $E> %b) {
  %less = icmp ult <$N x $E> %a, %b
  %r = bitcast <$N x i1> %less to i$N
  ret i$N %r
}

define $E @sum(<$N x $E> %a) {
  %r = call $E @llvm.vector.reduce.add(<$N x $E> %a)
  ret $E %r
}

define <$N x float> @to_float(<$N x $E> %a) {
  %r = sitofp <$N x $E> %a to <$N x float>
  ret <$N x float> %r
}

; FOR N:E = 2:half, 3:half, 4:float, 2:double

define <$N x $E> @arithmetic(<$N x $E> %a, <$N x $E> %b) {
  %product = fmul <$N x $E> %a, %b
  %r = fadd <$N x $E> %product, splat ($E 1.5)
  ret <$N x $E> %r
}

define <$N x $E> @choose(<$N x $E> %a, <$N x $E> %b) {
  %less = fcmp olt <$N x $E> %a, %b
  %r = select <$N x i1> %less, <$N x $E> %a, <$N x $E> %b
  ret <$N x $E> %r
}

; LLVM has no simple type for these, and makes the comparison a test of class.
; FOR N:E = 7:half, 3:bfloat

define <$N x $E> @if_infinite(<$N x $E> %a, <$N x $E> %b) {
  %size = call <$N x $E> @llvm.fabs(<$N x $E> %a)
  %infinite = fcmp oeq <$N x $E> %size, splat ($E 0x7FF0000000000000)
  %r = select <$N x i1> %infinite, <$N x $E> %a, <$N x $E> %b
  ret <$N x $E> %r
}

define <2 x float> @widen(<2 x half> %a) {
  %r = fpext <2 x half> %a to <2 x float>
  ret <2 x float> %r
}

define <2 x half> @narrow(<2 x float> %a) {
  %r = fptrunc <2 x float> %a to <2 x half>
  ret <2 x half> %r
}

; FOR N:E:T = 4:i8:i4, 8:i8:i4, 2:i16:i12, 3:i16:i5

define <$N x $E> @odd_elements(<$N x $E> %a, <$N x $E> %b) {
  %x = trunc <$N x $E> %a to <$N x $T>
  %y = trunc <$N x $E> %b to <$N x $T>
  %product = mul <$N x $T> %x, %y
  %r = sext <$N x $T> %product to <$N x $E>
  ret <$N x $E> %r
}

define <$N x $E> @insert_odd_element(<$N x $E> %a, $E %b) {
  %all = trunc <$N x $E> %a to <$N x $T>
  %one = trunc $E %b to $T
  %index = urem $E %b, $N
  %inserted = insertelement <$N x $T> %all, $T %one, $E %index
  %r = zext <$N x $T> %inserted to <$N x $E>
  ret <$N x $E> %r
}
