; What is stored comes back, in each address space and at any alignment.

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

; FOR T:A = i1:1, i8:1, i16:2, i16:1, i24:4, i32:4, i32:1, i64:8, i64:2, half:2, bfloat:2, double:4, <4 x i8>:4, <2 x half>:2, <3 x float>:4, <4 x i32>:16, <4 x i32>:8, <8 x i16>:16, <2 x double>:1

define $T @global($T %a, ptr %own) {
  %base = addrspacecast ptr %own to ptr addrspace(1)
  %at = getelementptr i8, ptr addrspace(1) %base, i32 $A
  store volatile $T %a, ptr addrspace(1) %at, align $A
  %r = load volatile $T, ptr addrspace(1) %at, align $A
  ret $T %r
}

define $T @shared($T %a, i32 %id) {
  %base = call ptr addrspace(3) @own_shared(i32 %id)
  %at = getelementptr i8, ptr addrspace(3) %base, i32 $A
  store volatile $T %a, ptr addrspace(3) %at, align $A
  %r = load volatile $T, ptr addrspace(3) %at, align $A
  ret $T %r
}

define $T @private($T %a) {
  %stack = alloca [32 x i8], align 16
  %base = addrspacecast ptr %stack to ptr addrspace(5)
  %at = getelementptr i8, ptr addrspace(5) %base, i32 $A
  store volatile $T %a, ptr addrspace(5) %at, align $A
  %r = load volatile $T, ptr addrspace(5) %at, align $A
  ret $T %r
}

define $T @generic($T %a, i32 %id, ptr %own) {
  %stack = alloca [32 x i8], align 16
  %base = call ptr @anywhere(i32 %id, ptr %own, ptr %stack)
  %at = getelementptr i8, ptr %base, i32 $A
  store volatile $T %a, ptr %at, align $A
  %r = load volatile $T, ptr %at, align $A
  ret $T %r
}

; FOR T = i8, i16, i32
; FOR E = sext, zext

define i64 @extending(i64 %a, i32 %id, ptr %own) {
  %stack = alloca i64
  %at = call ptr @anywhere(i32 %id, ptr %own, ptr %stack)
  store volatile i64 %a, ptr %at
  %part = load volatile $T, ptr %at
  %r = $E $T %part to i64
  ret i64 %r
}

@table = internal addrspace(4) constant [4 x i16] [i16 -1, i16 2, i16 -300, i16 4]
@numbers = internal addrspace(1) global [2 x i64] [i64 -5, i64 81985529216486895]
@pointers = internal addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @numbers, i32 1), ptr addrspace(1) @numbers]

define i32 @constant(i2 %a) {
  %index = zext i2 %a to i32
  %at = getelementptr i16, ptr addrspace(4) @table, i32 %index
  %value = load i16, ptr addrspace(4) %at
  %r = sext i16 %value to i32
  ret i32 %r
}

define i64 @relocated(i1 %a) {
  %index = zext i1 %a to i32
  %at = getelementptr ptr addrspace(1), ptr addrspace(1) @pointers, i32 %index
  %pointer = load volatile ptr addrspace(1), ptr addrspace(1) %at
  %r = load i64, ptr addrspace(1) %pointer
  ret i64 %r
}

define i1 @null_survives_casts(i1 %a, i32 %id) {
  %in.shared = call ptr addrspace(3) @own_shared(i32 %id)
  %real = addrspacecast ptr addrspace(3) %in.shared to ptr
  %either = select i1 %a, ptr %real, ptr null
  %narrow = addrspacecast ptr %either to ptr addrspace(3)
  %slot = alloca ptr addrspace(3)
  store volatile ptr addrspace(3) %narrow, ptr %slot
  %again = load volatile ptr addrspace(3), ptr %slot
  %wide = addrspacecast ptr addrspace(3) %again to ptr
  %r = icmp eq ptr %wide, null
  ret i1 %r
}

; FOR N:A = 3:1, 6:2, 12:4, 24:8, 32:16

define <8 x i32> @small_copy(<8 x i32> %a, ptr %own) {
  %to = getelementptr i8, ptr %own, i32 32
  store volatile <8 x i32> %a, ptr %own, align 16
  store volatile <8 x i32> zeroinitializer, ptr %to, align 16
  call void @llvm.memcpy.inline(ptr align $A %to, ptr align $A %own, i32 $N, i1 true)
  %r = load volatile <8 x i32>, ptr %to, align 16
  ret <8 x i32> %r
}
