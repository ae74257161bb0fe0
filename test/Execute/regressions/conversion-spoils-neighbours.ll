; An element that is out of range is poison, but those packed beside it are not.

; RUN: %npy make %t.in.npy 'float32([1e9, 3, 1e9, 5])' %t.zero.npy 'zeros(2, uint32)'
; DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 in:%t.in.npy inout:%t.zero.npy:%t.npy \
; DEFINE:   && %python -c "import numpy, sys; a, b = numpy.load(sys.argv[1]); \
; DEFINE:                  assert (a & 0xff00ff00, b >> 16) == (0x05000300, 3)" %t.npy
; RUN: llc-mygpu -O0 -filetype=obj %s -o %t.mgo && %{run}
; RUN: llc-mygpu -O3 -filetype=obj %s -o %t.mgo && %{run}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %four = load <4 x float>, ptr addrspace(1) %in
  %bytes = fptoui <4 x float> %four to <4 x i8>
  store <4 x i8> %bytes, ptr addrspace(1) %out
  %two = load <2 x float>, ptr addrspace(1) %in
  %shorts = fptoui <2 x float> %two to <2 x i16>
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <2 x i16> %shorts, ptr addrspace(1) %second
  ret void
}
