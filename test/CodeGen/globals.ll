; Variables go to three sections whatever they ask for, since no linker will see
; them. A shared variable takes no bytes: its address is a number.

; RUN: llc-mygpu -verify-machineinstrs -data-sections %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=lodged --implicit-check-not=elsewhere

@lodged = internal addrspace(3) global [8 x i32] poison, align 4

; CHECK:      .data
; CHECK:      counter:
; CHECK-NEXT: .long 7
@counter = addrspace(1) global i32 7, section "elsewhere"

; CHECK:      .bss
; CHECK:      zeros:
@zeros = addrspace(1) global [64 x i8] zeroinitializer

; CHECK:      .rodata
; CHECK:      addresses:
; CHECK-NEXT: .quad counter+2
; CHECK-NEXT: .quad 4294967295
@addresses = addrspace(4) constant <{ ptr, ptr addrspace(3) }> <{
  ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @counter, i32 2) to ptr),
  ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3)) }>

define spir_kernel void @k(ptr addrspace(1) %out) {
  store volatile ptr addrspace(1) @zeros, ptr addrspace(1) %out
  store volatile ptr addrspace(4) @addresses, ptr addrspace(1) %out
  store volatile i32 0, ptr addrspace(3) @lodged
  ret void
}
