; Constructs that front ends for GPUs seldom emit.

; RUN: %run-functions %s

@labels = internal constant [3 x ptr] [
  ptr blockaddress(@interpret, %double), ptr blockaddress(@interpret, %flip),
  ptr blockaddress(@interpret, %done)
]

define internal i32 @interpret(i32 %program, i32 %start) {
entry:
  br label %fetch
fetch:
  %rest = phi i32 [ %program, %entry ], [ %next, %double ], [ %next, %flip ]
  %value = phi i32 [ %start, %entry ], [ %doubled, %double ], [ %flipped, %flip ]
  %next = lshr i32 %rest, 1
  %bit = and i32 %rest, 1
  %over = icmp eq i32 %rest, 0
  %index = select i1 %over, i32 2, i32 %bit
  %at = getelementptr ptr, ptr @labels, i32 %index
  %label = load ptr, ptr %at
  indirectbr ptr %label, [label %double, label %flip, label %done, label %done]
double:
  %doubled = mul i32 %value, 3
  br label %fetch
flip:
  %flipped = xor i32 %value, %rest
  br label %fetch
done:
  %result = phi i32 [ %value, %fetch ], [ %value, %fetch ]
  ret i32 %result
}

define i32 @computed_goto(i32 %a, i32 %b) {
  %r = call i32 @interpret(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @wide_switch(i64 %a) {
  %wide = sext i64 %a to i128
  switch i128 %wide, label %other [ i128 -1, label %one
                                    i128 u0x0FFFFFFFFFFFFFFFF, label %never
                                    i128 4294967296, label %two ]
one:
  ret i32 1
two:
  ret i32 2
never:
  call void @llvm.trap()
  unreachable
other:
  ret i32 3
}

define float @constrained(float %a, float %b) {
  %r = call float @strict(float %a, float %b)
  ret float %r
}

define internal float @strict(float %a, float %b) strictfp {
  %q = call float @llvm.experimental.constrained.fdiv(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %wide = call double @llvm.experimental.constrained.fpext(float %q, metadata !"fpexcept.strict")
  %root = call double @llvm.experimental.constrained.sqrt(double %wide, metadata !"round.tonearest", metadata !"fpexcept.ignore")
  %back = call float @llvm.experimental.constrained.fptrunc(double %root, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps(float %a, float %b, metadata !"olt", metadata !"fpexcept.strict")
  %r = select i1 %less, float %back, float %q
  ret float %r
}

define i32 @rounding_mode() {
  %r = call i32 @llvm.get.rounding()
  ret i32 %r
}

define <8 x i16> @interleave(<4 x i16> %a, <4 x i16> %b) {
  %both = call <8 x i16> @llvm.vector.interleave2(<4 x i16> %a, <4 x i16> %b)
  %turned = call <8 x i16> @llvm.vector.reverse(<8 x i16> %both)
  %parts = call { <4 x i16>, <4 x i16> } @llvm.vector.deinterleave2(<8 x i16> %turned)
  %odd = extractvalue { <4 x i16>, <4 x i16> } %parts, 1
  %r = call <8 x i16> @llvm.vector.interleave2(<4 x i16> %odd, <4 x i16> %b)
  ret <8 x i16> %r
}

; FOR N:E = 5:i8, 3:i64
define <$N x $E> @masked(ptr %own, <$N x $E> %a, <$N x $E> %b) {
  %mask = icmp slt <$N x $E> %a, %b
  %rest = xor <$N x i1> %mask, splat (i1 true)
  call void @llvm.masked.store(<$N x $E> %a, ptr align 1 %own, <$N x i1> %mask)
  call void @llvm.masked.compressstore(<$N x $E> %b, ptr %own, <$N x i1> %rest)
  %picks = and <$N x $E> %a, splat ($E 7)
  %places = getelementptr $E, ptr %own, <$N x $E> %picks
  %gathered = call <$N x $E> @llvm.masked.gather(<$N x ptr> align 1 %places, <$N x i1> %mask, <$N x $E> %b)
  call void @llvm.masked.scatter(<$N x $E> %b, <$N x ptr> align 1 %places, <$N x i1> %rest)
  %r = call <$N x $E> @llvm.masked.expandload(ptr %own, <$N x i1> %rest, <$N x $E> %gathered)
  ret <$N x $E> %r
}

; FOR O = mul, and, or, xor, smin, umax
define $E @reduce(<$N x $E> %a) {
  %r = call $E @llvm.vector.reduce.$O(<$N x $E> %a)
  ret $E %r
}

define float @ordered_sum(<7 x float> %a, float %b) {
  %r = call float @llvm.vector.reduce.fadd(float %b, <7 x float> %a)
  ret float %r
}

; FOR W = i65, i128, i300
; FOR O = sdiv, urem
define i64 @wide_division(i64 %a, i64 %b) {
  %x = sext i64 %a to $W
  %y = sext i64 %b to $W
  %square = mul $W %x, %x
  %even = shl $W %y, 2
  %divisor = or $W %even, 2
  %q = $O $W %square, %divisor
  %high = lshr $W %q, 33
  %mixed = xor $W %q, %high
  %r = trunc $W %mixed to i64
  ret i64 %r
}

; FOR T = float, double
define $T @wide_conversion(i64 %a, i64 %b) {
  %x = sext i64 %a to $W
  %y = sext i64 %b to $W
  %product = mul $W %x, %y
  %r = sitofp $W %product to $T
  ret $T %r
}

%Link = type { ptr, i77, <3 x i1>, ptr }
@first = internal global %Link { ptr @second, i77 -3, <3 x i1> <i1 1, i1 0, i1 1>, ptr @negate }
@second = internal constant %Link { ptr @first.again, i77 5, <3 x i1> zeroinitializer, ptr @other.name }
@first.again = internal alias %Link, ptr @first
@other.name = internal alias i77 (i77), ptr @square
@nowhere = extern_weak global i32

define internal i77 @negate(i77 %x) {
  %r = sub i77 0, %x
  ret i77 %r
}

define internal i77 @square(i77 %x) {
  %r = mul i77 %x, %x
  ret i77 %r
}

define i64 @cycle_of_globals(i8 %a) {
entry:
  br label %walk
walk:
  %at = phi ptr [ @first, %entry ], [ %next, %walk ]
  %left = phi i8 [ %a, %entry ], [ %less, %walk ]
  %link = load %Link, ptr %at
  %next = extractvalue %Link %link, 0
  %less = lshr i8 %left, 1
  %more = icmp ne i8 %less, 0
  br i1 %more, label %walk, label %done
done:
  %function = extractvalue %Link %link, 3
  %number = extractvalue %Link %link, 1
  %result = call i77 %function(i77 %number)
  %low = trunc i77 %result to i64
  %absent = ptrtoint ptr @nowhere to i64
  %r = add i64 %low, %absent
  ret i64 %r
}
