; A constraint letter gives a register as wide as its value, and the text is
; assembled like any other.

; RUN: split-file %s %t
; RUN: llc-mygpu -verify-machineinstrs %t/good.ll -o - | FileCheck %s
; RUN: llc-mygpu -O0 -verify-machineinstrs %t/good.ll -o - | FileCheck %s
; RUN: llc-mygpu -filetype=obj %t/good.ll -o /dev/null
; RUN: llc-mygpu %t/clobber.ll -o - | FileCheck %s --check-prefix=CLOBBER
; RUN: for case in wide misaligned modifier text; do \
; RUN:   not llc-mygpu -filetype=obj %t/$case.ll -o /dev/null 2>&1 || exit 1; done \
; RUN:   | FileCheck %s --check-prefix=BAD --implicit-check-not=error:

;--- good.ll
@table = addrspace(1) global i32 0

; CHECK-LABEL: letters:
; CHECK:       imad.wide.u32 r{{[0-9]*[02468]}}, r{{[0-9]+}}, 12, r{{[0-9]*[02468]}}
; CHECK:       isetp.eq [[P:p[0-6]]], r{{[0-9]+}}, rz
; CHECK:       sel r{{[0-9]+}}, r{{[0-9]+}}, rz, [[P]]
define i32 @letters(i32 %a, i64 %b) {
  %wide = call i64 asm "imad.wide.u32 $0, $1, $2, $3", "=l,r,n,l"(i32 %a, i32 12, i64 %b)
  %low = trunc i64 %wide to i32
  %zero = call i1 asm "isetp.eq $0, $1, rz", "=b,r"(i32 %low)
  %r = call i32 asm "sel $0, $1, rz, $2", "=r,r,b"(i32 %a, i1 %zero)
  ret i32 %r
}

; CHECK-LABEL: named_tuple:
; CHECK:       lds.b128 r8, [r5]
define <4 x i32> @named_tuple(ptr addrspace(3) %at) {
  %r = call <4 x i32> asm "lds.b128 $0, [$1]", "={r8},{r5},~{memory}"(ptr addrspace(3) %at)
  ret <4 x i32> %r
}

; CHECK-LABEL: symbol_and_modifier:
; CHECK:       iadd r{{[0-9]+}}, rz, -5
; CHECK:       # table
define i32 @symbol_and_modifier() {
  %r = call i32 asm "iadd $0, rz, ${1:n}", "=r,n"(i32 5)
  call void asm sideeffect "# $0", "i"(ptr addrspace(1) @table)
  ret i32 %r
}

;--- clobber.ll
; CLOBBER: .registers 41
define spir_kernel void @clobber_counts() {
  call void asm sideeffect "mov r40, 1", "~{r40}"()
  ret void
}

;--- wide.ll
; BAD: error: {{.*}}constraint 'r'
define spir_kernel void @k() {
  call void asm sideeffect "", "r"(<8 x i32> zeroinitializer)
  ret void
}

;--- misaligned.ll
; BAD: error: {{.*}}constraint '{r3}'
define spir_kernel void @k() {
  call void asm sideeffect "", "{r3}"(i64 1)
  ret void
}

;--- modifier.ll
; BAD: error: invalid operand in inline asm
define spir_kernel void @k() {
  call void asm sideeffect "mov ${0:q}, 1", "r"(i32 1)
  ret void
}

;--- text.ll
; BAD: error: {{.*}}'frobnicate'
define spir_kernel void @k() {
  call void asm sideeffect "frobnicate", ""()
  ret void
}
