; A bare llc takes inline PTX, and rounds in software where the machine cannot.
;
; DEFINE: %{check} = \
; DEFINE:   %npy make %t.npy 'float32([1, 2**-30])' && \
; DEFINE:   mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.npy:%t.npy && \
; DEFINE:   %npy check %t.npy 'float32([1 + 2**-23, 1 - 2**-24])'
; RUN: llc -load-pass-plugin=%plugin -filetype=obj %s -o %t.mgo -O0 && %{check}
; RUN: llc -load-pass-plugin=%plugin -filetype=obj %s -o %t.mgo -O2 && %{check}

target triple = "spir64-mygpu"

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %in = call { float, float } asm sideeffect "@$3 ld.global.v2.b32 { $0, $1 }, [ $2 + 0 ];", "=r,=r,l,b"(ptr addrspace(1) %p, i1 true)
  %x = extractvalue { float, float } %in, 0
  %y = extractvalue { float, float } %in, 1
  %up = call float asm "fma.rp.f32 $0, $1, $1, $2;", "=f,f,f"(float %x, float %y)
  %down = call float @llvm.nvvm.fma.rm.f(float %y, float -1.0, float %x)
  call void asm sideeffect "st.global.v2.f32 [$0], {$1, $2};", "l,f,f"(ptr addrspace(1) %p, float %up, float %down)
  ret void
}
