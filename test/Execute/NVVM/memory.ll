; Copies, overlapping moves and fills, short and long, through every address
; space behind generic pointers.
; RUN: %npy make %t.x.npy 'rng.integers(0, 256, 603, uint8)'
; DEFINE: %{run} = mygpu-run %t.mgo move --grid 1 --block 1 inout:%t.x.npy:%t.out.npy i32:5 \
; DEFINE:   && %npy check %t.out.npy 'r_[x[:3], x[:5], x[5:20], [7] * 301, x[304:583]]' x=%t.x.npy
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run}
; RUN: llc-mygpu -O3 -filetype=obj %s -o %t.mgo && %{run}

@staged = internal addrspace(3) global [603 x i8] undef

define ptx_kernel void @move(ptr align 16 %data, i32 %five) {
  %own = alloca [603 x i8]
  %shared = addrspacecast ptr addrspace(3) @staged to ptr
  call void @llvm.memcpy(ptr %own, ptr %data, i64 603, i1 false)

  %own.20 = getelementptr i8, ptr %own, i32 20
  call void @llvm.memmove(ptr %own.20, ptr %own, i64 583, i1 false)
  %own.3 = getelementptr i8, ptr %own, i32 3
  call void @llvm.memmove(ptr %own.3, ptr %own, i32 %five, i1 false)
  %own.8 = getelementptr i8, ptr %own, i32 8
  %own.25 = getelementptr i8, ptr %own, i32 25
  call void @llvm.memmove(ptr %own.8, ptr %own.25, i64 15, i1 false)
  call void @llvm.memcpy(ptr %shared, ptr %own, i64 603, i1 false)

  %shared.23 = getelementptr i8, ptr %shared, i32 23
  call void @llvm.memset(ptr %shared.23, i8 7, i64 301, i1 false)
  call void @llvm.memmove(ptr %data, ptr %shared, i64 603, i1 false)
  ret void
}
