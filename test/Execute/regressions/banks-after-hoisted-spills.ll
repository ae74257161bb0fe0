; Hoisting spills leaves the allocator's matrix out of date. Bank assignment
; must not trust it, or two live values come to share a register.
; RUN: %fuzz replay %s --threads=7 --compiler='llc-mygpu -O3 -mygpu-max-registers=21'

@k43_cells = internal addrspace(3) global [56 x i8] undef, align 16

define internal i32 @k43_f0a(ptr addrspace(1) %v1, i32 %v2, i32 %v3, ptr align 16 %v4, { i96, i16, i32 } %v5) noinline {
entry:
  %v6 = extractvalue { i96, i16, i32 } %v5, 0
  %v7 = extractvalue { i96, i16, i32 } %v5, 1
  %v8 = extractvalue { i96, i16, i32 } %v5, 2
  %v9 = trunc i96 %v6 to i32
  %v10 = mul i32 %v3, 16777619
  %v11 = add i32 %v10, %v9
  %v12 = lshr i96 %v6, 32
  %v13 = trunc i96 %v12 to i32
  %v14 = mul i32 %v11, 16777619
  %v15 = add i32 %v14, %v13
  %v16 = lshr i96 %v6, 64
  %v17 = trunc i96 %v16 to i32
  %v18 = mul i32 %v15, 16777619
  %v19 = add i32 %v18, %v17
  %v20 = zext i16 %v7 to i32
  %v21 = mul i32 %v19, 16777619
  %v22 = add i32 %v21, %v20
  %v23 = mul i32 %v22, 16777619
  %v24 = add i32 %v23, %v8
  ret i32 %v24
}

define i32 @k43_f1a(ptr addrspace(1) %v1, i32 %v2, i32 %v3, ptr align 16 %v4, { <4 x i32>, i32, i32 } %v5, i32 %v6, <2 x i1> %v7, i96 %v8, i96 %v9, i32 %v10, i1 %v11, <2 x i32> %v12, i96 %v13, i32 %v14, i96 %v15, <5 x i32> %v16, <1 x i8> %v17, i1 %v18, i8 %v19, i8 %v20, i1 %v21, <5 x i32> %v22, i96 %v23, <1 x i32> %v24, i1 %v25, i1 %v26) {
entry:
  %v27 = extractvalue { <4 x i32>, i32, i32 } %v5, 0
  %v28 = extractvalue { <4 x i32>, i32, i32 } %v5, 1
  %v29 = extractvalue { <4 x i32>, i32, i32 } %v5, 2
  %v30 = trunc i32 %v28 to i16
  %v31 = insertvalue { i96, i16, i32 } zeroinitializer, i96 2147483647, 0
  %v32 = insertvalue { i96, i16, i32 } %v31, i16 %v30, 1
  %v33 = insertvalue { i96, i16, i32 } %v32, i32 -131072, 2
  %v34 = and i32 %v6, 3
  %v35 = call i32 @k43_f0a(ptr addrspace(1) %v1, i32 %v2, i32 %v34, ptr align 16 %v4, { i96, i16, i32 } %v33)
  %v36 = mul i32 %v3, 16777619
  %v37 = add i32 %v36, %v35
  %v38 = and i32 %v3, 1
  %v39 = zext i32 %v38 to i64
  %v40 = getelementptr inbounds [1 x i8], ptr %v4, i32 0
  %v41 = getelementptr inbounds [16 x i8], ptr %v40, i64 %v39
  %v42 = getelementptr inbounds [1 x i8], ptr %v41, i32 0
  %v43 = select i1 %v25, i32 %v29, i32 33554431
  store i32 %v43, ptr %v42, align 16
  %v44 = load volatile i32, ptr %v42, align 16
  %v45 = xor i32 %v28, %v44
  call void @llvm.memset(ptr %v42, i8 7, i32 4, i1 false)
  %v47 = zext i1 %v11 to i16
  %v48 = insertvalue { i96, i16, i32 } zeroinitializer, i96 41, 0
  %v49 = insertvalue { i96, i16, i32 } %v48, i16 %v47, 1
  %v50 = insertvalue { i96, i16, i32 } %v49, i32 19198, 2
  %v51 = lshr i32 %v45, 10
  %v52 = and i32 %v51, 3
  %v53 = call i32 @k43_f0a(ptr addrspace(1) %v1, i32 %v2, i32 %v52, ptr align 16 %v4, { i96, i16, i32 } %v50)
  %v54 = mul i32 %v37, 16777619
  %v55 = add i32 %v54, %v10
  %v56 = mul i32 %v55, 16777619
  %v57 = add i32 %v56, %v29
  %v58 = bitcast <4 x i32> %v27 to i128
  %v59 = trunc i128 %v58 to i32
  %v60 = mul i32 %v57, 16777619
  %v61 = add i32 %v60, %v59
  %v62 = lshr i128 %v58, 32
  %v63 = trunc i128 %v62 to i32
  %v64 = mul i32 %v61, 16777619
  %v65 = add i32 %v64, %v63
  %v66 = lshr i128 %v58, 64
  %v67 = trunc i128 %v66 to i32
  %v68 = mul i32 %v65, 16777619
  %v69 = add i32 %v68, %v67
  %v70 = lshr i128 %v58, 96
  %v71 = trunc i128 %v70 to i32
  %v72 = mul i32 %v69, 16777619
  %v73 = add i32 %v72, %v71
  %v74 = zext i1 %v18 to i32
  %v75 = mul i32 %v73, 16777619
  %v76 = add i32 %v75, %v74
  %v77 = trunc i96 %v23 to i32
  %v78 = mul i32 %v76, 16777619
  %v79 = add i32 %v78, %v77
  %v80 = lshr i96 %v23, 32
  %v81 = trunc i96 %v80 to i32
  %v82 = mul i32 %v79, 16777619
  %v83 = add i32 %v82, %v81
  %v84 = lshr i96 %v23, 64
  %v85 = trunc i96 %v84 to i32
  %v86 = mul i32 %v83, 16777619
  %v87 = add i32 %v86, %v85
  %v88 = bitcast <1 x i8> %v17 to i8
  %v89 = zext i8 %v88 to i32
  %v90 = mul i32 %v87, 16777619
  %v91 = add i32 %v90, %v89
  ret i32 %v91
}

define spir_kernel void @k43(ptr addrspace(1) noalias readonly %in, ptr addrspace(1) %out, i32 %a, i64 %b, i16 %c) "mygpu-max-threads"="1024" {
entry:
  %v8 = alloca [32 x i8], align 16
  %v1 = call i32 @llvm.mygpu.block.id.x()
  %v2 = call i32 @llvm.mygpu.thread.id.x()
  %v3 = call i32 @llvm.mygpu.block.size.x()
  %v4 = mul i32 %v1, %v3
  %v5 = add i32 %v4, %v2
  %v6 = add i32 %v5, 1
  %v7 = getelementptr inbounds [128 x i8], ptr addrspace(1) %out, i32 %v6
  %v9 = and i32 %v5, 31
  %v10 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v9
  call void @llvm.memcpy(ptr align 16 %v8, ptr addrspace(1) align 16 %v10, i32 32, i1 false)
  %v12 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v13 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v12, i32 56
  %v14 = load i64, ptr addrspace(1) %v13, align 8
  %v15 = getelementptr inbounds [8 x i8], ptr addrspace(3) @k43_cells, i32 %v2
  store i64 %v14, ptr addrspace(3) %v15, align 8
  call void @llvm.mygpu.barrier()
  %v17 = and i32 %v2, 3
  %v18 = getelementptr inbounds [8 x i8], ptr addrspace(3) @k43_cells, i32 %v17
  %v19 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v5
  %v20 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v19, i32 564
  %v21 = load i96, ptr addrspace(1) %v20, align 4
  %v22 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v23 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v22, i32 40
  %v24 = load i16, ptr addrspace(1) %v23, align 8
  %v25 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v5
  %v26 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v25, i32 660
  %v27 = load <5 x i32>, ptr addrspace(1) %v26, align 4
  %v28 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v5
  %v29 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v28, i32 312
  %v30 = load <2 x i32>, ptr addrspace(1) %v29, align 4
  %v31 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v5
  %v32 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v31, i32 32
  %v33 = load i96, ptr addrspace(1) %v32, align 16
  %v34 = zext i64 %b to i96
  %v35 = bitcast i96 %v34 to <3 x i32>
  %v36 = trunc i32 3 to i16
  %v37 = mul i16 %v36, 1
  %v38 = and i32 %a, 3
  %v39 = add i32 %v38, 1
  %v40 = mul i32 %v39, 4
  %v41 = and i32 %v1, 31
  %v42 = add i32 %v41, 64
  %v43 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v42
  br label %b44
b44:
  %v47 = phi i32 [ %v5, %entry ], [ %v163, %b45 ]
  %v48 = phi i96 [ %v33, %entry ], [ %v197, %b45 ]
  %v49 = phi i16 [ %v24, %entry ], [ %v138, %b45 ]
  %v50 = phi <2 x i32> [ %v30, %entry ], [ %v149, %b45 ]
  %v51 = phi i16 [ 0, %entry ], [ %v198, %b45 ]
  %v52 = phi ptr addrspace(1) [ %v43, %entry ], [ %v199, %b45 ]
  %v53 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v52, i32 -2
  %v54 = load i32, ptr addrspace(1) %v53, align 4
  %v55 = mul i32 %v47, 16777619
  %v56 = add i32 %v55, %v54
  %v57 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v52, i32 2
  %v58 = load i32, ptr addrspace(1) %v57, align 4
  %v59 = mul i32 %v56, 16777619
  %v60 = add i32 %v59, %v58
  %v63 = icmp ult i32 %v5, 3
  br i1 %v63, label %b61, label %b62
b61:
  %v64 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v5
  %v65 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v64, i32 16
  %v66 = load <8 x i8>, ptr addrspace(1) %v65, align 16
  %v67 = zext i16 %v51 to i32
  %v68 = and i32 %v67, 0
  %v69 = getelementptr inbounds [1 x i8], ptr %v8, i32 24
  %v70 = getelementptr inbounds [8 x i8], ptr %v69, i32 %v68
  %v71 = getelementptr inbounds [1 x i8], ptr %v70, i32 0
  store <8 x i8> %v66, ptr %v71, align 8
  br label %b62
b62:
  %v72 = and i32 %a, 3
  %v73 = add i32 %v72, 1
  %v74 = mul i32 %v73, 4
  %v75 = zext i16 %v51 to i32
  %v76 = and i32 %v75, 31
  %v77 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v76
  %v78 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v77, i32 740
  %v79 = load i32, ptr addrspace(1) %v78, align 4
  %v80 = and i32 %v79, 3
  %v81 = add i32 %v80, 1
  %v82 = mul i32 %v81, -8
  %v83 = and i32 %v5, 31
  %v84 = add i32 %v83, 64
  %v85 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v84
  br label %b86
b86:
  %v89 = phi i32 [ %v60, %b62 ], [ %v128, %b87 ]
  %v90 = phi i96 [ %v48, %b62 ], [ %v129, %b87 ]
  %v91 = phi <2 x i32> [ %v50, %b62 ], [ %v91, %b87 ]
  %v92 = phi i16 [ %v49, %b62 ], [ %v92, %b87 ]
  %v93 = phi i32 [ 0, %b62 ], [ %v130, %b87 ]
  %v94 = phi ptr addrspace(1) [ %v85, %b62 ], [ %v131, %b87 ]
  %v95 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v94, i32 8
  %v96 = load i32, ptr addrspace(1) %v95, align 4
  %v97 = mul i32 %v89, 16777619
  %v98 = add i32 %v97, %v96
  %v99 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v94, i32 7
  %v100 = load i32, ptr addrspace(1) %v99, align 4
  %v101 = mul i32 %v98, 16777619
  %v102 = add i32 %v101, %v100
  %v106 = and i32 %v5, 3
  %v107 = icmp ult i32 %v106, 1
  br i1 %v107, label %b103, label %b104
b103:
  %v108 = addrspacecast ptr addrspace(1) %v7 to ptr
  %v109 = insertvalue { i96, i16, i32 } zeroinitializer, i96 %v90, 0
  %v110 = insertvalue { i96, i16, i32 } %v109, i16 %v92, 1
  %v111 = insertvalue { i96, i16, i32 } %v110, i32 -16384, 2
  %v112 = and i32 %v5, 3
  %v113 = call i32 @k43_f0a(ptr addrspace(1) %in, i32 %v5, i32 %v112, ptr align 16 %v108, { i96, i16, i32 } %v111)
  %v114 = mul i32 %v102, 16777619
  %v115 = add i32 %v114, %v113
  br label %b105
b104:
  %v116 = sext i32 %a to i96
  %v117 = zext i16 %c to i32
  %v118 = and i32 %v117, 31
  %v119 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v118
  %v120 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v119, i32 192
  %v121 = load i96, ptr addrspace(1) %v120, align 4
  %v122 = or i96 %v116, %v121
  %v123 = zext i32 %a to i96
  %v124 = urem i96 %v123, 96
  %v125 = lshr i96 %v122, %v124
  %v126 = call i96 @llvm.ctpop.i96(i96 %v125)
  %v127 = add i96 %v90, %v126
  br label %b105
b105:
  %v128 = phi i32 [ %v115, %b103 ], [ %v102, %b104 ]
  %v129 = phi i96 [ %v90, %b103 ], [ %v127, %b104 ]
  br label %b87
b87:
  %v130 = add nsw i32 %v93, 4
  %v131 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v94, i32 %v82
  %v132 = icmp ne i32 %v130, %v74
  br i1 %v132, label %b86, label %b88
b88:
  %v133 = trunc i96 %v21 to i16
  %v134 = sub i16 %v133, 66
  %v135 = and i16 %v134, 15
  %v136 = and i16 %v92, 15
  %v137 = sub nsw i16 %v135, %v136
  %v138 = xor i16 %v92, %v137
  %v141 = trunc i64 %b to i1
  br i1 %v141, label %b139, label %b140
b139:
  %v142 = lshr i32 %v5, 4
  %v143 = and i32 %v142, 1
  %v144 = getelementptr inbounds [1 x i8], ptr %v8, i32 0
  %v145 = getelementptr inbounds [8 x i8], ptr %v144, i32 %v143
  %v146 = getelementptr inbounds [1 x i8], ptr %v145, i32 16
  %v147 = load <2 x i32>, ptr %v146, align 8
  %v148 = xor <2 x i32> %v91, %v147
  br label %b140
b140:
  %v149 = phi <2 x i32> [ %v91, %b88 ], [ %v148, %b139 ]
  %v150 = xor i96 %v129, -1
  %v151 = or i96 %v150, %v21
  %v152 = call i96 @llvm.abs.i96(i96 %v151, i1 false)
  %v153 = xor i96 %v129, %v152
  %v154 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v7, i32 56
  %v155 = load <2 x i32>, ptr addrspace(1) %v154, align 8
  %v156 = bitcast <2 x i32> %v155 to i64
  %v157 = trunc i64 %v156 to i32
  %v158 = mul i32 %v128, 16777619
  %v159 = add i32 %v158, %v157
  %v160 = lshr i64 %v156, 32
  %v161 = trunc i64 %v160 to i32
  %v162 = mul i32 %v159, 16777619
  %v163 = add i32 %v162, %v161
  %v166 = trunc i32 %v1 to i1
  %v167 = trunc i64 %b to i1
  %v168 = xor i1 %v166, -1
  %v169 = and i1 %v168, %v167
  br i1 %v169, label %b164, label %b165
b164:
  %v170 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v171 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v170, i32 664
  %v172 = load <3 x i64>, ptr addrspace(1) %v171, align 8
  %v173 = trunc <3 x i64> %v172 to <3 x i48>
  %v174 = call i48 @llvm.vector.reduce.smin.v3i48(<3 x i48> %v173)
  %v175 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v176 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v175, i32 776
  %v177 = load i48, ptr addrspace(1) %v176, align 8
  %v178 = urem i48 %v177, 48
  %v179 = ashr i48 %v174, %v178
  %v180 = zext i48 %v179 to i96
  %v181 = sext i32 %v5 to i48
  %v182 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v183 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v182, i32 192
  %v184 = load i48, ptr addrspace(1) %v183, align 8
  %v185 = urem i48 %v184, 48
  %v186 = shl i48 %v181, %v185
  %v187 = trunc <3 x i32> %v35 to <3 x i16>
  %v188 = bitcast <3 x i16> %v187 to i48
  %v189 = trunc i96 %v21 to i1
  %v190 = trunc i96 %v153 to i1
  %v191 = xor i1 %v189, -1
  %v192 = xor i1 %v191, %v190
  %v193 = select i1 %v192, i48 %v186, i48 %v188
  %v194 = zext i48 %v193 to i96
  %v195 = mul i96 %v180, %v194
  %v196 = add i96 %v195, %v21
  br label %b165
b165:
  %v197 = phi i96 [ %v153, %b140 ], [ %v196, %b164 ]
  br label %b45
b45:
  %v198 = add i16 %v51, 1
  %v199 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v52, i32 %v40
  %v200 = icmp ne i16 %v198, %v37
  br i1 %v200, label %b44, label %b46
b46:
  %v204 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v5
  %v205 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v204, i32 240
  %v206 = load i8, ptr addrspace(1) %v205, align 16
  %v207 = trunc i8 %v206 to i1
  br i1 %v207, label %b201, label %b202
b201:
  %v211 = and i32 %v5, 3
  %v212 = icmp sgt i32 %v211, 2
  br i1 %v212, label %b208, label %b209
b208:
  %v213 = getelementptr inbounds [1 x i8], ptr addrspace(1) %out, i32 24
  %v214 = and i32 %v5, 1
  %v215 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v213, i32 %v214
  %v216 = sext i16 %v138 to i32
  %v217 = sext i16 -16 to i32
  %v218 = mul i32 %v216, %v217
  %v219 = add i32 %v218, %v5
  %v220 = atomicrmw and ptr addrspace(1) %v215, i32 %v219 syncscope("device") monotonic
  br label %b210
b209:
  %v221 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v7, i32 24
  store i96 %v21, ptr addrspace(1) %v221, align 4
  br label %b210
b210:
  br label %b203
b202:
  %v222 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v223 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v222, i32 456
  %v224 = load i32, ptr addrspace(1) %v223, align 8
  %v225 = and i32 %v224, 3
  %v226 = add i32 %v225, 1
  %v227 = zext i32 %v226 to i64
  %v228 = mul i64 %v227, 4
  %v229 = and i32 %v1, 3
  %v230 = add i32 %v229, 1
  %v231 = mul i32 %v230, 16
  %v232 = and i32 %a, 31
  %v233 = add i32 %v232, 64
  %v234 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v233
  br label %b235
b235:
  %v238 = phi i32 [ %v163, %b202 ], [ %v278, %b236 ]
  %v239 = phi i16 [ %v138, %b202 ], [ %v239, %b236 ]
  %v240 = phi <5 x i32> [ %v27, %b202 ], [ %v240, %b236 ]
  %v241 = phi i96 [ %v197, %b202 ], [ %v241, %b236 ]
  %v242 = phi i64 [ 0, %b202 ], [ %v279, %b236 ]
  %v243 = phi ptr addrspace(1) [ %v234, %b202 ], [ %v280, %b236 ]
  %v244 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v243, i32 7
  %v245 = load i32, ptr addrspace(1) %v244, align 4
  %v246 = mul i32 %v238, 16777619
  %v247 = add i32 %v246, %v245
  %v248 = getelementptr inbounds [4 x i8], ptr addrspace(1) %v243, i32 7
  %v249 = load i32, ptr addrspace(1) %v248, align 4
  %v250 = mul i32 %v247, 16777619
  %v251 = add i32 %v250, %v249
  %v252 = addrspacecast ptr addrspace(1) %v7 to ptr
  %v253 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v254 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v253, i32 536
  %v255 = load <4 x i32>, ptr addrspace(1) %v254, align 8
  %v256 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v257 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v256, i32 712
  %v258 = load <5 x i32>, ptr addrspace(1) %v257, align 8
  %v259 = getelementptr inbounds [1 x i8], ptr addrspace(1) %in, i32 %v5
  %v260 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v259, i32 674
  %v261 = load <1 x i8>, ptr addrspace(1) %v260, align 1
  %v262 = trunc i32 %v5 to i1
  %v263 = getelementptr inbounds [4 x i8], ptr addrspace(1) %in, i32 %v5
  %v264 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v263, i32 540
  %v265 = load i8, ptr addrspace(1) %v264, align 4
  %v266 = trunc i96 %v241 to i8
  %v267 = getelementptr inbounds [16 x i8], ptr addrspace(1) %in, i32 %v5
  %v268 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v267, i32 608
  %v269 = load i8, ptr addrspace(1) %v268, align 16
  %v270 = trunc i8 %v269 to i1
  %v271 = insertvalue { <4 x i32>, i32, i32 } zeroinitializer, <4 x i32> %v255, 0
  %v272 = insertvalue { <4 x i32>, i32, i32 } %v271, i32 %v5, 1
  %v273 = insertvalue { <4 x i32>, i32, i32 } %v272, i32 -32768, 2
  %v274 = trunc i96 %v241 to i32
  %v275 = and i32 %v274, 3
  %v276 = call i32 @k43_f1a(ptr addrspace(1) %in, i32 %v5, i32 %v275, ptr align 16 %v252, { <4 x i32>, i32, i32 } %v273, i32 %v5, <2 x i1> <i1 -1, i1 -1>, i96 %v241, i96 5, i32 40, i1 0, <2 x i32> %v149, i96 16711680, i32 %v5, i96 49, <5 x i32> %v258, <1 x i8> %v261, i1 %v262, i8 %v265, i8 %v266, i1 %v270, <5 x i32> %v240, i96 %v241, <1 x i32> <i32 12322>, i1 -1, i1 0)
  %v277 = mul i32 %v251, 16777619
  %v278 = add i32 %v277, %v276
  br label %b236
b236:
  %v279 = add nsw i64 %v242, 4
  %v280 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v243, i32 %v231
  %v281 = icmp slt i64 %v279, %v228
  br i1 %v281, label %b235, label %b237
b237:
  %v282 = trunc i64 %v279 to i32
  %v283 = mul i32 %v278, 16777619
  %v284 = add i32 %v283, %v282
  %v285 = lshr i64 %v279, 32
  %v286 = trunc i64 %v285 to i32
  %v287 = mul i32 %v284, 16777619
  %v288 = add i32 %v287, %v286
  br label %b203
b203:
  %v289 = phi i32 [ %v163, %b210 ], [ %v288, %b237 ]
  %v290 = phi i16 [ %v138, %b210 ], [ %v239, %b237 ]
  %v291 = phi <5 x i32> [ %v27, %b210 ], [ %v240, %b237 ]
  %v292 = phi i96 [ %v197, %b210 ], [ %v241, %b237 ]
  %v295 = getelementptr inbounds [8 x i8], ptr addrspace(1) %in, i32 %v5
  %v296 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v295, i32 80
  %v297 = load i8, ptr addrspace(1) %v296, align 8
  %v298 = trunc i8 %v297 to i1
  %v299 = icmp slt i1 %v298, -1
  %v300 = select i1 %v299, i1 %v298, i1 -1
  br i1 %v300, label %b293, label %b294
b293:
  %v301 = add i32 %v5, 65280
  %v302 = trunc i96 %v21 to i1
  %v303 = addrspacecast ptr addrspace(1) %v7 to ptr
  %v304 = select i1 %v302, ptr %v303, ptr %v8
  %v305 = lshr i32 %a, 10
  %v306 = and i32 %v305, 7
  %v307 = getelementptr inbounds [1 x i8], ptr %v304, i32 0
  %v308 = getelementptr inbounds [4 x i8], ptr %v307, i32 %v306
  %v309 = getelementptr inbounds [1 x i8], ptr %v308, i32 0
  store i32 %v301, ptr %v309, align 4
  br label %b294
b294:
  call void @llvm.mygpu.barrier()
  %v311 = load i64, ptr addrspace(3) %v18, align 8
  %v312 = trunc i64 %v311 to i32
  %v313 = mul i32 %v289, 16777619
  %v314 = add i32 %v313, %v312
  %v315 = lshr i64 %v311, 32
  %v316 = trunc i64 %v315 to i32
  %v317 = mul i32 %v314, 16777619
  %v318 = add i32 %v317, %v316
  %v319 = load <4 x i32>, ptr %v8, align 16
  %v320 = trunc i96 %v21 to i32
  %v321 = mul i32 %v318, 16777619
  %v322 = add i32 %v321, %v320
  %v323 = lshr i96 %v21, 32
  %v324 = trunc i96 %v323 to i32
  %v325 = mul i32 %v322, 16777619
  %v326 = add i32 %v325, %v324
  %v327 = lshr i96 %v21, 64
  %v328 = trunc i96 %v327 to i32
  %v329 = mul i32 %v326, 16777619
  %v330 = add i32 %v329, %v328
  %v331 = trunc i96 %v292 to i32
  %v332 = mul i32 %v330, 16777619
  %v333 = add i32 %v332, %v331
  %v334 = lshr i96 %v292, 32
  %v335 = trunc i96 %v334 to i32
  %v336 = mul i32 %v333, 16777619
  %v337 = add i32 %v336, %v335
  %v338 = lshr i96 %v292, 64
  %v339 = trunc i96 %v338 to i32
  %v340 = mul i32 %v337, 16777619
  %v341 = add i32 %v340, %v339
  %v342 = bitcast <3 x i32> %v35 to i96
  %v343 = trunc i96 %v342 to i32
  %v344 = mul i32 %v341, 16777619
  %v345 = add i32 %v344, %v343
  %v346 = lshr i96 %v342, 32
  %v347 = trunc i96 %v346 to i32
  %v348 = mul i32 %v345, 16777619
  %v349 = add i32 %v348, %v347
  %v350 = lshr i96 %v342, 64
  %v351 = trunc i96 %v350 to i32
  %v352 = mul i32 %v349, 16777619
  %v353 = add i32 %v352, %v351
  %v354 = getelementptr inbounds [1 x i8], ptr addrspace(1) %v7, i32 64
  store i32 %v353, ptr addrspace(1) %v354, align 4
  ret void
}
declare i32 @llvm.mygpu.thread.id.x()
declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.block.size.x()
declare void @llvm.mygpu.barrier()
