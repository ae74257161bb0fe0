; NOTE: The checks were written by utils/dev/update-checks.
; Symbols and casts. A shared variable is a number, a global one is two
; relocated words, and null stays null through a window.

; RUN: llc-mygpu -verify-machineinstrs -stop-after=mygpu-fold-operands -simplify-mir %s -o - \
; RUN:   | FileCheck %s

@table = addrspace(1) global [8 x i32] zeroinitializer
@first = internal addrspace(3) global [4 x i32] poison, align 16
@sized_at_launch = external addrspace(3) global [0 x i32]

define spir_kernel void @global() {
; CHECK-LABEL: name: global
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr64 = MOV64 @table
; CHECK-NEXT: %1:gpr32 = MOV 1, $pt, 0, 0
; CHECK-NEXT: STG_B32 killed %0, $urz_64, 12, killed %1, $pt, 0, 0 :: (store (s32) into `ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 3)`, addrspace 1)
; CHECK-NEXT: EXIT $pt, 0, 0
  store i32 1, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 3)
  ret void
}

define spir_kernel void @shared() {
; CHECK-LABEL: name: shared
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr32 = LDS_VOLATILE_B32 $rz, $urz, 8, $pt, 0, 0 :: (volatile dereferenceable load (s32) from `ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @first, i32 2)`, align 8, addrspace 3)
; CHECK-NEXT: %1:gpr32 = READ_BANK32 28
; CHECK-NEXT: STS_B32 killed %1, $urz, 0, killed %0, $pt, 0, 0 :: (store (s32) into @sized_at_launch, addrspace 3)
; CHECK-NEXT: EXIT $pt, 0, 0
  %x = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @first, i32 2)
  store i32 %x, ptr addrspace(3) @sized_at_launch
  ret void
}

define spir_kernel void @shared_to_generic(ptr addrspace(1) %out, ptr addrspace(3) %in) {
; CHECK-LABEL: name: shared_to_generic
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr64 = READ_BANK64 256
; CHECK-NEXT: %1:gpr32 = READ_BANK32 264
; CHECK-NEXT: %3:pred = ISETP_EQ %1, -1, $pt, 0, 0
; CHECK-NEXT: %6:gpr32 = SEL $rz, 16777216, %3, $pt, 0, 0
; CHECK-NEXT: %7:gpr32 = SEL $rz, target-index(mygpu-bank) + 264, %3, $pt, 0, 0
; CHECK-NEXT: %8:gpr64 = REG_SEQUENCE killed %7, %subreg.sub0, killed %6, %subreg.sub1
; CHECK-NEXT: STG_B64 killed %0, $urz_64, 0, killed %8, $pt, 0, 0 :: (store (s64) into %ir.out, addrspace 1)
; CHECK-NEXT: EXIT $pt, 0, 0
  %x = addrspacecast ptr addrspace(3) %in to ptr
  store ptr %x, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @generic_to_private(ptr addrspace(1) %at) {
; CHECK-LABEL: name: generic_to_private
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr64 = READ_BANK64 256
; CHECK-NEXT: %1:gpr64 = LDG_B64 %0, $urz_64, 0, $pt, 0, 0 :: (load (s64) from %ir.at, addrspace 1)
; CHECK-NEXT: %4:gpr32 = COPY %1.sub0
; CHECK-NEXT: %5:pred = ISETP_EQ %4, $rz, $pt, 0, 0
; CHECK-NEXT: %7:gpr32 = COPY %1.sub1
; CHECK-NEXT: %8:pred = ISETP_EQ_X killed %7, $rz, killed %5, $pt, 0, 0
; CHECK-NEXT: %10:gpr32 = SEL -1, %4, killed %8, $pt, 0, 0
; CHECK-NEXT: STG_B32 %0, $urz_64, 0, killed %10, $pt, 0, 0 :: (store (s32) into %ir.at, align 8, addrspace 1)
; CHECK-NEXT: EXIT $pt, 0, 0
  %x = load ptr, ptr addrspace(1) %at
  %y = addrspacecast ptr %x to ptr addrspace(5)
  store ptr addrspace(5) %y, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @global_to_generic(ptr addrspace(1) %at) {
; CHECK-LABEL: name: global_to_generic
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr64 = READ_BANK64 256
; CHECK-NEXT: STG_B64 %0, $urz_64, 0, %0, $pt, 0, 0 :: (store (s64) into %ir.at, addrspace 1)
; CHECK-NEXT: EXIT $pt, 0, 0
  %x = addrspacecast ptr addrspace(1) %at to ptr
  store ptr %x, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @stack_is_never_null(ptr addrspace(1) %out) {
; CHECK-LABEL: name: stack_is_never_null
; CHECK:      body: |
; CHECK:      bb.0 (%ir-block.0):
; CHECK-NEXT: %0:gpr64 = READ_BANK64 256
; CHECK-NEXT: %1:gpr32 = MOV 33554432, $pt, 0, 0
; CHECK-NEXT: %2:gpr32 = MOV %stack.0.x, $pt, 0, 0
; CHECK-NEXT: %3:gpr64 = REG_SEQUENCE killed %2, %subreg.sub0, killed %1, %subreg.sub1
; CHECK-NEXT: STG_B64 killed %0, $urz_64, 0, killed %3, $pt, 0, 0 :: (store (s64) into %ir.out, addrspace 1)
; CHECK-NEXT: EXIT $pt, 0, 0
  %x = alloca i32
  store ptr %x, ptr addrspace(1) %out
  ret void
}
