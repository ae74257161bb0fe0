; A variable has one offset, and those of different kernels overlap. A total is
; in whole words.
; RUN: opt-mygpu -passes=mygpu-layout-shared-memory -S %s | FileCheck %s

; CHECK: @byte = {{.*}} !absolute_symbol [[AT_48:![0-9]+]]
; CHECK: @wide = {{.*}} !absolute_symbol [[AT_16:![0-9]+]]
; CHECK: @other = {{.*}} !absolute_symbol [[AT_4:![0-9]+]]
; CHECK: @common = {{.*}} !absolute_symbol [[AT_0:![0-9]+]]
; CHECK: @dynamic = external addrspace(3) global [0 x i32]{{$}}
@byte = addrspace(3) global i8 undef
@wide = addrspace(3) global [8 x i32] undef, align 16
@other = addrspace(3) global i32 undef
@common = addrspace(3) global i32 undef
@dynamic = external addrspace(3) global [0 x i32]

define void @helper() {
  store i32 0, ptr addrspacecast (ptr addrspace(3) @common to ptr)
  ret void
}

; CHECK: @first() [[FIRST:#[0-9]+]]
define spir_kernel void @first() {
  store i8 0, ptr addrspace(3) @byte
  store i32 0, ptr addrspace(3) @wide
  store i32 0, ptr addrspace(3) @common
  ret void
}

; CHECK: @second() [[SECOND:#[0-9]+]]
define spir_kernel void @second() {
  store i32 0, ptr addrspace(3) @other
  store i32 0, ptr addrspace(3) @dynamic
  call void @helper()
  ret void
}

; CHECK: [[FIRST]] = { "mygpu-shared-bytes"="52" }
; CHECK: [[SECOND]] = { "mygpu-shared-bytes"="8" }
; CHECK: [[AT_48]] = !{i32 48, i32 49}
; CHECK: [[AT_16]] = !{i32 16, i32 17}
; CHECK: [[AT_4]] = !{i32 4, i32 5}
; CHECK: [[AT_0]] = !{i32 0, i32 1}
