; Each atomic operation gives the old value and leaves the new one, in global,
; shared and private memory.

; RUN: %run-functions %s

@shared = internal addrspace(3) global [64 x [64 x i8]] poison, align 16

; The thread's own bytes of shared memory.
define internal ptr addrspace(3) @own_shared(i32 %id) alwaysinline {
  %thread = and i32 %id, 63
  %at = getelementptr [64 x i8], ptr addrspace(3) @shared, i32 %thread
  ret ptr addrspace(3) %at
}

; Global, shared or private memory, differently in neighbouring lanes.
define internal ptr @anywhere(i32 %id, ptr %own, ptr %private) alwaysinline {
  %in.shared = call ptr addrspace(3) @own_shared(i32 %id)
  %shared = addrspacecast ptr addrspace(3) %in.shared to ptr
  %odd = trunc i32 %id to i1
  %window = select i1 %odd, ptr %shared, ptr %private
  %third = urem i32 %id, 3
  %is.global = icmp eq i32 %third, 0
  %at = select i1 %is.global, ptr %own, ptr %window
  ret ptr %at
}

; FOR T:A = i8:1, i32:4, i64:8
; FOR O = xchg, add, sub, and, nand, or, xor, min, max, umin, umax, uinc_wrap, udec_wrap, usub_cond, usub_sat

define <2 x $T> @integer($T %a, $T %b, i32 %id, ptr %own) {
  %stack = alloca i64
  %at = call ptr @anywhere(i32 %id, ptr %own, ptr %stack)
  store atomic $T %a, ptr %at release, align $A
  %old = atomicrmw $O ptr %at, $T %b monotonic
  %new = load atomic $T, ptr %at acquire, align $A
  %first = insertelement <2 x $T> poison, $T %old, i32 0
  %r = insertelement <2 x $T> %first, $T %new, i32 1
  ret <2 x $T> %r
}

; FOR T:A = i8:1, i16:2, i32:4, i64:8

define <2 x $T> @exchange($T %a, $T %b, $T %c, i32 %id, ptr %own) {
  %stack = alloca i64
  %at = call ptr @anywhere(i32 %id, ptr %own, ptr %stack)
  store atomic $T %a, ptr %at release, align $A
  %both = cmpxchg ptr %at, $T %b, $T %c seq_cst acquire
  %old = extractvalue { $T, i1 } %both, 0
  %new = load atomic $T, ptr %at acquire, align $A
  %first = insertelement <2 x $T> poison, $T %old, i32 0
  %r = insertelement <2 x $T> %first, $T %new, i32 1
  ret <2 x $T> %r
}

; FOR T:A = half:2, float:4, double:8
; FOR O = xchg, fadd, fsub, fminimum, fmaximum

define <2 x $T> @floating($T %a, $T %b, i32 %id, ptr %own) {
  %stack = alloca i64
  %at = call ptr @anywhere(i32 %id, ptr %own, ptr %stack)
  store atomic $T %a, ptr %at release, align $A
  %old = atomicrmw $O ptr %at, $T %b acq_rel
  %new = load atomic $T, ptr %at acquire, align $A
  %first = insertelement <2 x $T> poison, $T %old, i32 0
  %r = insertelement <2 x $T> %first, $T %new, i32 1
  ret <2 x $T> %r
}

; FOR T = i16, i32, i64
; FOR O = sub, umax, nand

define $T @shared($T %a, $T %b, i32 %id) {
  %at = call ptr addrspace(3) @own_shared(i32 %id)
  store $T %a, ptr addrspace(3) %at
  %old = atomicrmw $O ptr addrspace(3) %at, $T %b monotonic
  %r = load volatile $T, ptr addrspace(3) %at
  ret $T %r
}

define $T @global($T %a, $T %b, ptr %own) {
  store $T %a, ptr %own
  %old = atomicrmw $O ptr %own, $T %b monotonic
  %r = load volatile $T, ptr %own
  ret $T %r
}

define $T @private($T %a, $T %b) {
  %at = alloca $T
  store $T %a, ptr %at
  %old = atomicrmw $O ptr %at, $T %b monotonic
  %both = cmpxchg ptr %at, $T %b, $T %old monotonic monotonic
  %r = load volatile $T, ptr %at
  ret $T %r
}
