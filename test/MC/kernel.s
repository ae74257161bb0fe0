# A kernel's descriptor and note: their bytes, their text and their dump.

# RUN: llvm-mc-mygpu %s -o %t.s
# RUN: FileCheck %s --check-prefixes=FIELDS,ARGUMENTS < %t.s
# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.o
# RUN: llvm-mc-mygpu -filetype=obj %t.s | cmp %t.o -
# RUN: llvm-objdump-mygpu -d -j .mygpu.descriptors -j .note.mygpu %t.o \
# RUN:   | FileCheck %s --check-prefixes=FIELDS,ARGUMENTS
# RUN: llvm-readelf -h -r -x .mygpu.descriptors %t.o | FileCheck %s
# RUN: llvm-readelf --notes %t.o | FileCheck %s --check-prefix=NOTE

  nop
first:
  exit

.kernel first
  .registers 0x21
  .uniform_registers 2
  .shared_bytes 0x1234
  .stack_bytes 0x56780
  .spill_bytes 12
  .max_threads 256
  .block_size_x 4
  .block_size_y 5
  .block_size_z 6
  .min_blocks 7
  .stack_is_estimate 1
  .argument global, offset=256, size=8
  .argument shared, offset=264, size=4, align=16
.end_kernel

# FIELDS:         .kernel first
# FIELDS-NEXT:    .registers 33
# FIELDS-NEXT:    .uniform_registers 2
# FIELDS-NEXT:    .shared_bytes 4660
# FIELDS-NEXT:    .stack_bytes 354176
# FIELDS-NEXT:    .spill_bytes 12
# FIELDS-NEXT:    .max_threads 256
# FIELDS-NEXT:    .block_size_x 4
# FIELDS-NEXT:    .block_size_y 5
# FIELDS-NEXT:    .block_size_z 6
# FIELDS-NEXT:    .min_blocks 7
# FIELDS-NEXT:    .stack_is_estimate 1
# ARGUMENTS:      .argument global, offset=256, size=8{{$}}
# ARGUMENTS-NEXT: .argument shared, offset=264, size=4, align=16

# CHECK: ABI Version: 1
# CHECK: Machine: 4d47
# CHECK: Flags: 0x1

# CHECK:      '.rela.mygpu.descriptors'
# CHECK:      0000000000000008 {{.*}}00000001 Unknown 0000000000000010 first + 0

# CHECK:      section '.mygpu.descriptors':
# CHECK-NEXT: 01000100 21000200 00000000 00000000
# CHECK-NEXT: 34120000 80670500 0c000000 00010400
# CHECK-NEXT: 05000600 07000100 00000000 00000000
# CHECK-NEXT: 00000000 00000000 00000000 00000000

# NOTE:      notes found in: .note.mygpu
# NOTE:      MyGPU 0x00000020 NT_VERSION
# NOTE-NEXT: data: 03 00 00 00 00 01 00 00 08 00 00 00 00 00 00 00 05 00 00 00 08 01 00 00 04 00 00 00 10 00 00 00{{ *$}}
