; RUN: opt-mygpu -codegen-opt-level=2 -passes=mygpu-expand-division -S %s | FileCheck %s

; CHECK-LABEL: @wide(
; CHECK: @__mygpu_div_i64(
define i64 @wide(i64 %a, i64 %b) {
  %q = udiv i64 %a, %b
  ret i64 %q
}

; CHECK-LABEL: @known_narrow(
; CHECK: @__mygpu_div_i32(
define i64 @known_narrow(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %q = sdiv i64 %x, %y
  ret i64 %q
}

; CHECK-LABEL: @wide_by_constant(
; CHECK-NOT: call
; CHECK: mul nuw i128 {{.*}}, 2635249153387078802
define i64 @wide_by_constant(i64 %a) {
  %q = udiv i64 %a, 7
  ret i64 %q
}

; CHECK-LABEL: @left_to_selection(
; CHECK-NEXT: sdiv i32 %a, 7
define i32 @left_to_selection(i32 %a) {
  %q = sdiv i32 %a, 7
  ret i32 %q
}

; For size, selection would keep the division.
; CHECK-LABEL: @small(
; CHECK-NOT: sdiv
; CHECK: ret
define i32 @small(i32 %a) minsize {
  %q = sdiv i32 %a, 7
  ret i32 %q
}
