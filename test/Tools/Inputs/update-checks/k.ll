; RUN: llc-mygpu < %s | FileCheck %s --check-prefixes=ASM,LARGE
; RUN: llc-mygpu -mcpu=mg10 < %s | FileCheck %s --check-prefixes=ASM,SMALL
; RUN: llc-mygpu -stop-after=finalize-isel < %s | FileCheck %s --check-prefix=MIR
; RUN: opt-mygpu -S -passes=instcombine < %s | FileCheck %s --check-prefix=IR

define spir_kernel void @empty() {
  ret void
}

define spir_kernel void @branch(ptr addrspace(1) %p,
                                i32 %n) {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %store
store:
  %value = xor i32 %n, 1234
  store volatile i32 %value, ptr addrspace(1) %p
  fence seq_cst
  br label %done
done:
  ret void
}
