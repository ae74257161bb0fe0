; Each operation gets the cheapest sequence that is accurate enough.
; test/Execute/Math measures the errors.
; RUN: opt-mygpu -passes=mygpu-expand-math -S %s | FileCheck %s \
; RUN:   --implicit-check-not=fdiv --implicit-check-not='call{{.*}}llvm.sqrt' --implicit-check-not=nvptx

; CHECK-LABEL: @divisions(
; CHECK-NEXT: %exact = call float @__mygpu_div_f32(float %a, float %b)
; CHECK-NEXT: %opencl = call float @__mygpu_div_scaled_f32(float %a, float %b)
; CHECK-NEXT: %inverse = call float @llvm.mygpu.rcp.f32(float %b)
; CHECK-NEXT: [[R:%.*]] = call float @llvm.mygpu.rcp.f32(float %b)
; CHECK-NEXT: %fast = fmul float %a, [[R]]
; CHECK-NEXT: %quarter = fmul float %a, 2.500000e-01
; CHECK-NEXT: %third = call float @__mygpu_div_f32(float %a, float 3.000000e+00)
; CHECK-NEXT: %about.third = fmul float %a, 0x3FD5555560000000
define void @divisions(float noundef %a, float noundef %b) {
  %exact = fdiv float %a, %b
  %opencl = fdiv float %a, %b, !fpmath !{float 2.5}
  %inverse = fdiv float 1.0, %b, !fpmath !{float 1.0}
  %fast = fdiv afn float %a, %b
  %quarter = fdiv float %a, 4.0
  %third = fdiv float %a, 3.0
  %about.third = fdiv arcp float %a, 3.0
  call void (...) @use(float %exact, float %opencl, float %inverse, float %fast, float %quarter, float %third, float %about.third)
  ret void
}

; CHECK-LABEL: @inverse_root(
; CHECK-NEXT: call float @llvm.mygpu.rsq.f32(float %a)
; CHECK-NEXT: ret
define float @inverse_root(float %a) {
  %root = call afn float @llvm.sqrt(float %a)
  %r = fdiv afn float 1.0, %root
  ret float %r
}

; A routine branches, so poison must not reach it.
; CHECK-LABEL: @narrow_vector(
; CHECK:      fpext half
; CHECK-NEXT: freeze
; CHECK-NEXT: @__mygpu_sqrt_f32(
; CHECK-NEXT: fptrunc
; CHECK:      @__mygpu_sqrt_f32(
define <2 x half> @narrow_vector(<2 x half> %a) {
  %r = call <2 x half> @llvm.sqrt(<2 x half> %a)
  ret <2 x half> %r
}

; libclc's asin has a division and a root of its own.
; CHECK-LABEL: @arc_sine(
; CHECK-DAG: define internal {{.*}} @__mygpu_asin_f64(
; CHECK-DAG: define internal {{.*}} @__mygpu_sqrt_f64(
define double @arc_sine(double %a) {
  %r = call double @llvm.asin(double %a)
  ret double %r
}

declare void @use(...)
