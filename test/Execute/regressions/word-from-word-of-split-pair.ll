; A word of a split pair is computed from its other word, which then ends.
; RUN: %fuzz replay %s --threads=40 --shuffle=767 --compiler='llc-mygpu -O3 -mcpu=mg10 -mygpu-max-registers=16 -verify-machineinstrs -mygpu-verify'

define spir_kernel void @k4003769(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
entry:
  %v19 = lshr i32 %a, 7
  %v20 = and i32 %v19, 3
  %v21 = add i32 %v20, 1
  %v22 = trunc i32 %v21 to i16
  %v23 = mul i16 %v22, 4
  br label %b35

b35:
  %v40 = phi i64 [ 0, %entry ], [ %v48, %b36 ]
  %v41 = phi i16 [ 0, %entry ], [ %v49, %b36 ]
  %v47 = xor i64 3, %v40
  %v48 = ashr i64 %v47, 32
  br label %b36

b36:
  %v49 = add nsw i16 %v41, 4
  %v51 = icmp slt i16 %v49, %v23
  br i1 %v51, label %b35, label %b37

b37:
  %v55 = trunc i64 %v48 to i32
  %v60 = mul i32 %v55, 16777619
  %v62 = getelementptr inbounds [1 x i8], ptr addrspace(1) %out, i32 64
  store i32 %v60, ptr addrspace(1) %v62, align 4
  ret void
}
