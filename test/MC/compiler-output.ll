; The compiler's text and its object say the same, down to the bytes of every
; section that is loaded or describes a kernel.

; DEFINE: %{dump} = llvm-objdump-mygpu -s -r -j .text -j .rodata -j .data \
; DEFINE:   -j .mygpu.descriptors -j .note.mygpu -
; RUN: llc-mygpu -mcpu=mg10 -filetype=obj %s -o %t.direct.o
; RUN: llc-mygpu -mcpu=mg10 %s -o %t.s
; RUN: llvm-mc-mygpu -filetype=obj %t.s -o %t.assembled.o
; RUN: %{dump} < %t.direct.o > %t.direct
; RUN: %{dump} < %t.assembled.o | diff %t.direct -

; RUN: llvm-objdump-mygpu -d %t.direct.o | FileCheck %s --implicit-check-not='<unknown>'
; RUN: llvm-mca-mygpu -mcpu=mg10 %t.s -o %t.report

; CHECK: <r1>:
; CHECK: exit

@table = addrspace(4) constant [2 x double] [double 0.1, double -0.0]
@pointer = addrspace(1) global ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 8)

declare i32 @llvm.mygpu.thread.id.x()

; The kernel has the name of a register.
define spir_kernel void @r1(ptr addrspace(1) %out, ptr addrspace(3) %scratch, float %x) {
entry:
  %id = call i32 @llvm.mygpu.thread.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scaled = fmul float %x, 0x3FB99999A0000000
  store volatile float %scaled, ptr addrspace(3) %scratch
  %source = load volatile ptr addrspace(4), ptr addrspace(1) @pointer
  %value = load double, ptr addrspace(4) %source
  %sum = fsub double -1.5, %value
  store volatile double %sum, ptr addrspace(1) %out
  %next = add i32 %i, 100000
  %more = icmp ult i32 %next, %id
  br i1 %more, label %loop, label %done
done:
  ret void
}
