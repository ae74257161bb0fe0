; Atomic instructions are relaxed, so an ordering needs fences: before a release,
; after an acquire, and at the operation's scope. No other fence may appear.

; RUN: llc-mygpu -verify-machineinstrs -stop-after=mygpu-fold-operands %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=FENCE_
; RUN: llc-mygpu -O0 -verify-machineinstrs -stop-after=mygpu-fold-operands %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=FENCE_

; CHECK-LABEL: name: relaxed
; CHECK:       ATOMG_ADD_U32
define void @relaxed(ptr addrspace(1) %at) {
  %x = atomicrmw add ptr addrspace(1) %at, i32 1 monotonic
  ret void
}

; CHECK-LABEL: name: acquire
; CHECK:       ATOMS_MAX_U64
; CHECK:       FENCE_BLOCK
define void @acquire(ptr addrspace(3) %at) {
  %x = atomicrmw umax ptr addrspace(3) %at, i64 1 syncscope("block") acquire
  ret void
}

; CHECK-LABEL: name: release
; CHECK:       FENCE_DEVICE
; CHECK:       ATOM_ADD_F32
define void @release(ptr %at) {
  %x = atomicrmw fadd ptr %at, float 1.0 syncscope("device") release
  ret void
}

; CHECK-LABEL: name: sequential
; CHECK:       FENCE_SYSTEM
; CHECK:       ATOMG_EXCH_B32
; CHECK:       FENCE_SYSTEM
define void @sequential(ptr addrspace(1) %at) {
  %x = atomicrmw xchg ptr addrspace(1) %at, i32 1 seq_cst
  ret void
}

; CHECK-LABEL: name: failure_order_counts
; CHECK:       FENCE_DEVICE
; CHECK:       ATOMG_CAS_B64
; CHECK:       FENCE_DEVICE
define void @failure_order_counts(ptr addrspace(1) %at) {
  %x = cmpxchg ptr addrspace(1) %at, i64 0, i64 1 syncscope("agent") release acquire
  ret void
}

; CHECK-LABEL: name: load_passes_the_cache
; CHECK:       LDG_ATOMIC_U16
; CHECK:       FENCE_DEVICE
define void @load_passes_the_cache(ptr addrspace(1) %at) {
  %x = load atomic i16, ptr addrspace(1) %at syncscope("device") acquire, align 2
  ret void
}

; CHECK-LABEL: name: store
; CHECK:       FENCE_BLOCK
; CHECK:       STG_BLOCK_B32
define void @store(ptr addrspace(1) %at) {
  store atomic float 1.0, ptr addrspace(1) %at syncscope("workgroup") release, align 4
  ret void
}

; CHECK-LABEL: name: own_thread_needs_no_fence
; CHECK:       ATOMG_BLOCK_INC_U32
define void @own_thread_needs_no_fence(ptr addrspace(1) %at) {
  fence syncscope("singlethread") seq_cst
  %x = atomicrmw uinc_wrap ptr addrspace(1) %at, i32 9 syncscope("singlethread") seq_cst
  ret void
}

; CHECK-LABEL: name: subtraction_is_addition
; CHECK:       ATOMS_ADD_U32
define void @subtraction_is_addition(ptr addrspace(3) %at) {
  %x = atomicrmw sub ptr addrspace(3) %at, i32 1 monotonic
  ret void
}

; CHECK-LABEL: name: fences_stay_outside_the_loop
; CHECK:       FENCE_SYSTEM
; CHECK:       bb.1
; CHECK:       ATOMG_CAS_B32 {{.*}}"mygpu-lock-free-retry"
; CHECK:       BRA_IF %bb.1
; CHECK:       FENCE_SYSTEM
define void @fences_stay_outside_the_loop(ptr addrspace(1) %at) {
  %x = atomicrmw nand ptr addrspace(1) %at, i32 5 acq_rel
  ret void
}

; CHECK-LABEL: name: byte_uses_its_word
; CHECK:       ATOMS_CAS_B32 {{.*}}"mygpu-lock-free-retry"
define void @byte_uses_its_word(ptr addrspace(3) %at) {
  %x = atomicrmw add ptr addrspace(3) %at, i8 1 monotonic
  ret void
}

; CHECK-LABEL: name: private_is_not_shared
; CHECK:       LDP_B32
; CHECK:       STP_B32
define void @private_is_not_shared(ptr addrspace(5) %at) {
  %x = atomicrmw add ptr addrspace(5) %at, i32 1 monotonic
  ret void
}
