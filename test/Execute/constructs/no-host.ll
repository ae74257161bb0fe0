; Constructs that the host cannot run for comparison.

; RUN: %npy make %t.zero.npy 'zeros(12, int32)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy i32:7 \
; DEFINE:   && %npy print %t.npy | FileCheck %s
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run}
; RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

@cells = internal addrspace(3) global [4 x i32] undef
@third = global ptr getelementptr (i32, ptr addrspacecast (ptr addrspace(3) @cells to ptr), i32 2)
@reader = global ptr dso_local_equivalent @read

define i32 @read() noinline {
  %x = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @cells, i32 2)
  ret i32 %x
}

; CHECK: 7 8 7 8 7 7 3 8 8 4 0 0
define spir_kernel void @k(ptr %out, i32 %seven) {
  %cell = load ptr, ptr @third
  store i32 %seven, ptr %cell
  %function = load ptr, ptr @reader
  %same = call i32 %function()
  %eight = call i32 asm "iadd $0, $1, 1", "=r,rm"(i32 %same)

  %half = insertelement <2 x i32> poison, i32 %same, i32 0
  %pair = insertelement <2 x i32> %half, i32 %eight, i32 1
  store atomic <2 x i32> %pair, ptr %out release, align 8
  %again = load atomic <2 x i32>, ptr %out acquire, align 8
  %out.2 = getelementptr i32, ptr %out, i32 2
  store <2 x i32> %again, ptr %out.2

  %mixed = call <6 x i32> @llvm.vector.interleave3(<2 x i32> %pair, <2 x i32> %again, <2 x i32> <i32 3, i32 4>)
  %out.4 = getelementptr i32, ptr %out, i32 4
  store <6 x i32> %mixed, ptr %out.4, align 4
  ret void
}
