; A wide integer just above or below a tie rounds once on its way to a bfloat or
; a half. The host rounds twice, so the answers are written out.

; RUN: %npy make %t.zero.npy 'zeros(8, uint16)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy i32:1 \
; DEFINE:   && %npy print --hex %t.npy | FileCheck %s
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run}
; RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

%Results = type { bfloat, bfloat, <2 x bfloat>, bfloat, bfloat, half, half }

; 2^100 + 2^92 is half way from 0x7180 to 0x7181.
; CHECK: 7181 7180 f181 7181 3f80 7f80 6801 7c00
define spir_kernel void @k(ptr %out, i32 %given) {
  %one = zext i32 %given to i200
  %tie = mul i200 %one, u0x10100000000000000000000000
  %above = add i200 %tie, %one
  %negative = sub i200 0, %above
  %next.tie = mul i200 %one, u0x10300000000000000000000000
  %below = sub i200 %next.tie, %one
  %huge = shl i200 %one, 150
  %small = mul i200 %one, 2050

  %pair.0 = insertelement <2 x i200> poison, i200 %negative, i32 0
  %pair = insertelement <2 x i200> %pair.0, i200 %below, i32 1
  %narrower = trunc i200 %above to i128
  %a = uitofp i128 %narrower to bfloat
  %b = sitofp i200 %tie to bfloat
  %cd = sitofp <2 x i200> %pair to <2 x bfloat>
  %e = sitofp i200 %one to bfloat
  %f = uitofp i200 %huge to bfloat
  %g = sitofp i200 %small to half
  %h = uitofp i200 %tie to half

  %r.0 = insertvalue %Results poison, bfloat %a, 0
  %r.1 = insertvalue %Results %r.0, bfloat %b, 1
  %r.2 = insertvalue %Results %r.1, <2 x bfloat> %cd, 2
  %r.3 = insertvalue %Results %r.2, bfloat %e, 3
  %r.4 = insertvalue %Results %r.3, bfloat %f, 4
  %r.5 = insertvalue %Results %r.4, half %g, 5
  %r.6 = insertvalue %Results %r.5, half %h, 6
  store %Results %r.6, ptr %out
  ret void
}
