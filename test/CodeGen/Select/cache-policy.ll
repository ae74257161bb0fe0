; Accesses merge only if they have the same cache policy, and keep it when they
; are merged, split or rebuilt. A vendor's patterns see it in the memory operand.

; RUN: llc-mygpu -verify-machineinstrs -stop-after=mygpu-fold-operands %s -o - \
; RUN:   | grep -E '^name:|= LD|  ST' | FileCheck %s --implicit-check-not=volatile
; RUN: mygpu-cc -O3 -S -emit-llvm %s -o - | llc-mygpu -stop-after=mygpu-fold-operands \
; RUN:   | grep -E '^name:|= LD|  ST' | FileCheck %s --check-prefix=OPTIMIZED \
; RUN:     --implicit-check-not=volatile

; CHECK-LABEL: name: two_policies
; CHECK-DAG:   LDG_B64 {{.*}}(non-temporal load (s64)
; CHECK-DAG:   LDG_B64 {{.*}}(load (s64)
; CHECK-DAG:   STG_B64 {{.*}}(store (s64)
; CHECK-DAG:   STG_B64 {{.*}}(non-temporal store (s64)
; OPTIMIZED-LABEL: name: two_policies
; OPTIMIZED-DAG:   (non-temporal load (s64)
; OPTIMIZED-DAG:   (non-temporal store (s64)
define spir_kernel void @two_policies(ptr addrspace(1) align 16 %in, ptr addrspace(1) align 16 %out) {
  %in.1 = getelementptr i32, ptr addrspace(1) %in, i32 1
  %in.2 = getelementptr i32, ptr addrspace(1) %in, i32 2
  %in.3 = getelementptr i32, ptr addrspace(1) %in, i32 3
  %a = load i32, ptr addrspace(1) %in, align 16, !nontemporal !0
  %b = load i32, ptr addrspace(1) %in.1, !nontemporal !0
  %c = load i32, ptr addrspace(1) %in.2, align 8
  %d = load i32, ptr addrspace(1) %in.3
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %d, ptr addrspace(1) %out, align 16
  store i32 %a, ptr addrspace(1) %out.1
  store i32 %c, ptr addrspace(1) %out.2, align 8, !nontemporal !0
  store i32 %b, ptr addrspace(1) %out.3, !nontemporal !0
  ret void
}

; The DAG combiner would make one plain load of these, and one plain store.
; CHECK-LABEL: name: halves
; CHECK-DAG:   LDG_U16 {{.*}}(load (s16)
; CHECK-DAG:   LDG_U16 {{.*}}(non-temporal load (s16)
; CHECK-DAG:   STG_B16 {{.*}}(store (s16)
; CHECK-DAG:   STG_B16 {{.*}}(non-temporal store (s16)
; OPTIMIZED-LABEL: name: halves
; OPTIMIZED-DAG:   (non-temporal load (s16)
; OPTIMIZED-DAG:   (non-temporal store (s16)
define spir_kernel void @halves(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in.1 = getelementptr i16, ptr addrspace(1) %in, i32 1
  %low = load i16, ptr addrspace(1) %in, align 4
  %high = load i16, ptr addrspace(1) %in.1, !nontemporal !0
  %low.32 = zext i16 %low to i32
  %high.32 = zext i16 %high to i32
  %shifted = shl i32 %high.32, 16
  %word = or i32 %low.32, %shifted
  %square = mul i32 %word, %word
  %first = trunc i32 %square to i16
  %top = lshr i32 %square, 16
  %second = trunc i32 %top to i16
  %out.1 = getelementptr i16, ptr addrspace(1) %out, i32 1
  store i16 %first, ptr addrspace(1) %out, align 4
  store i16 %second, ptr addrspace(1) %out.1, !nontemporal !0
  ret void
}

; It would also narrow this to a byte, with a plain store.
; CHECK-LABEL: name: update
; CHECK-NEXT:  (non-temporal load
; CHECK-NEXT:  (non-temporal store
define spir_kernel void @update(ptr addrspace(1) %at) {
  %old = load i64, ptr addrspace(1) %at, !nontemporal !0
  %new = or i64 %old, 256
  store i64 %new, ptr addrspace(1) %at, !nontemporal !0
  ret void
}

; CHECK-LABEL:   name: split
; CHECK-COUNT-4: LDG_B32 {{.*}}(non-temporal load
; CHECK-COUNT-4: STG_B32 {{.*}}(non-temporal store
define spir_kernel void @split(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4, !nontemporal !0
  store <4 x i32> %v, ptr addrspace(1) %out, align 4, !nontemporal !0
  ret void
}

; CHECK-LABEL: name: rebuilt
; CHECK-DAG:   LDG_B32 {{.*}}(non-temporal load
; CHECK-DAG:   LDG_U8 {{.*}}(non-temporal load
; CHECK-DAG:   STG_B32 {{.*}}(non-temporal store
; CHECK-DAG:   STG_B8 {{.*}}(non-temporal store
define spir_kernel void @rebuilt(ptr addrspace(1) %in, ptr addrspace(1) %flag, ptr addrspace(1) %out) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in, !nontemporal !0
  %bit = load i1, ptr addrspace(1) %flag, !nontemporal !0
  %other = xor i1 %bit, true
  store <4 x i8> %bytes, ptr addrspace(1) %out, !nontemporal !0
  store i1 %other, ptr addrspace(1) %flag, !nontemporal !0
  ret void
}

; An access that is truly volatile, or atomic, still goes past L1.
; CHECK-LABEL: name: past_l1
; CHECK-NEXT:  LDG_VOLATILE_B32 {{.*}}(volatile non-temporal load
; CHECK-NEXT:  LDG_ATOMIC_B32 {{.*}}(volatile non-temporal load
; OPTIMIZED-LABEL:   name: past_l1
; OPTIMIZED-COUNT-2: (volatile non-temporal load
define spir_kernel void @past_l1(ptr addrspace(1) %in) {
  %a = load volatile i32, ptr addrspace(1) %in, !nontemporal !0
  %b = load atomic <2 x i16>, ptr addrspace(1) %in acquire, align 4, !nontemporal !0
  ret void
}

!0 = !{i32 1}
