; The pass shares one walk over the loops with strength reduction, or it would
; empty the lists only when that had finished. `benchmarks/scaling/measure.py
; loops` shows the fault.

; RUN: llc-mygpu -O2 -debug-pass=Structure %s -o /dev/null 2>&1 | FileCheck %s

; CHECK:      Loop Strength Reduction
; CHECK-NEXT: MyGPU Forget Dispositions

define spir_kernel void @k() {
  ret void
}
