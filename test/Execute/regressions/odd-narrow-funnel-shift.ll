; The legalizer takes an odd width's shift amount modulo that width, by a division that nothing
; would expand at -O0.

; RUN: %fuzz replay %s --threads=7 --compiler='llc-mygpu -O0 -mcpu=mg100 -verify-machineinstrs -mygpu-verify'

define spir_kernel void @k2006124(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) {
entry:
  %v8 = alloca [64 x i8], align 16
  %v1 = call i32 @llvm.mygpu.block.id.x()
  %v2 = call i32 @llvm.mygpu.thread.id.x()
  %v3 = call i32 @llvm.mygpu.block.size.x()
  %v4 = mul i32 %v1, %v3
  %v5 = add i32 %v4, %v2
  %v6 = add i32 %v5, 1
  %v7 = getelementptr inbounds [128 x i8], ptr addrspace(1) %out, i32 %v6
  %v9 = and i32 %v5, 31
  %v10 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v9
  call void @llvm.memcpy(ptr align 16 %v8, ptr addrspace(1) align 16 %v10, i32 64, i1 false)
  %v12 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v13 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v12, i32 696
  %v14 = load i64, ptr addrspace(1) %v13, align 8
  %v15 = sext i32 %v5 to i64
  %v16 = icmp sle i64 %v14, %v15
  %v17 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v18 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v17, i32 872
  %v19 = load i64, ptr addrspace(1) %v18, align 8
  %v20 = zext i16 %c to i32
  %v21 = and i32 %v20, 31
  %v22 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v21
  %v23 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v22, i32 368
  %v24 = load i8, ptr addrspace(1) %v23, align 4
  %v25 = trunc i8 %v24 to i1
  %v26 = sext i1 %v25 to i96
  %v27 = trunc i64 %b to i48
  %v28 = zext i16 %c to i48
  %v29 = urem i48 %v28, 48
  %v30 = lshr i48 %v27, %v29
  %v31 = xor i48 %v30, 268435456
  %v32 = zext i48 %v31 to i96
  %v33 = and i32 %v1, 31
  %v34 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v33
  %v35 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v34, i32 144
  %v36 = load <2 x i64>, ptr addrspace(1) %v35, align 8
  %v37 = trunc <2 x i64> %v36 to <2 x i48>
  %v38 = trunc i64 %b to i32
  %v39 = and i32 %v38, 31
  %v40 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v39
  %v41 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v40, i32 136
  %v42 = load <2 x i64>, ptr addrspace(1) %v41, align 8
  %v43 = trunc <2 x i64> %v42 to <2 x i48>
  %v44 = and i32 %a, 31
  %v45 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v44
  %v46 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v45, i32 48
  %v47 = load <2 x i64>, ptr addrspace(1) %v46, align 16
  %v48 = trunc <2 x i64> %v47 to <2 x i48>
  %v49 = call <2 x i48> @llvm.fshl.v2i48(<2 x i48> %v37, <2 x i48> %v37, <2 x i48> %v48)
  %v50 = extractelement <2 x i48> %v49, i32 1
  %v51 = zext i48 %v50 to i96
  %v52 = mul i96 %v32, %v51
  %v53 = add i96 %v52, %v26
  %v54 = load <4 x i32>, ptr %v8, align 16
  %v55 = trunc i96 %v53 to i32
  %v56 = mul i32 %v5, 16777619
  %v57 = add i32 %v56, %v55
  %v58 = lshr i96 %v53, 32
  %v59 = trunc i96 %v58 to i32
  %v60 = mul i32 %v57, 16777619
  %v61 = add i32 %v60, %v59
  %v62 = lshr i96 %v53, 64
  %v63 = trunc i96 %v62 to i32
  %v64 = mul i32 %v61, 16777619
  %v65 = add i32 %v64, %v63
  %v66 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v7, i32 64
  store i32 %v65, ptr addrspace(1) %v66, align 4
  ret void
}
declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.block.size.x()
