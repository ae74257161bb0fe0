; IR may call libdevice, and C's math by its plain names.

; RUN: %npy make %t.in.npy 'float32([0.5, 0, 0])'
; RUN: mygpu-cc %s -o %t.mgo
; RUN: mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.in.npy:%t.npy
; RUN: %npy check %t.npy 'float32([0.5, -1, 2])'

define ptx_kernel void @k(ptr %data) {
  %x = load float, ptr %data
  %log = call float @__nv_log2f(float %x)
  %wide = fpext float %x to double
  %eight = fdiv double 4.0, %wide
  %root = call double @cbrt(double %eight)
  %narrow = fptrunc double %root to float
  %second = getelementptr float, ptr %data, i32 1
  %third = getelementptr float, ptr %data, i32 2
  store float %log, ptr %second
  store float %narrow, ptr %third
  ret void
}

declare float @__nv_log2f(float)
declare double @cbrt(double)
