// A fault names the user's line, through inlining, calls and built-ins.

// RUN: rm -rf %t && mkdir %t && cd %t && cp %s file.cl
// RUN: %npy make a.npy 'zeros(4, float32)'
// RUN: mygpu-cc -g file.cl -o O2.mgo && mygpu-cc -g -O0 file.cl -o O0.mgo
// DEFINE: %{k} =
// DEFINE: %{launch} = %{k} --grid 1 --block 8 in:a.npy 2>&1 | FileCheck %s --check-prefix=%{k}
// DEFINE: %{check} = not mygpu-run O2.mgo %{launch} && not mygpu-run O0.mgo %{launch}

// REDEFINE: %{k} = stray
// RUN: %{check}
kernel void stray(global float *a) {
  size_t i = get_global_id(0);
  // stray:      error: file.cl:[[#@LINE+4]]: kernel 'stray', block (0,0,0), thread (4,0,0)
  // stray-NEXT:   at 0x{{.*}}: st
  // stray-NEXT:   file.cl:[[#@LINE+2]]:8, in stray
  // stray-NOT:    inlined
  a[i] = 1;
}

// Assembly keeps the lines, and gives the same code and table.
// RUN: mygpu-cc -g -S file.cl && mygpu-cc file.s -o again.mgo
// RUN: not mygpu-run again.mgo %{launch}
// RUN: llvm-dwarfdump --verify again.mgo
// RUN: llvm-objdump-mygpu -d -l O2.mgo | tail -n +3 > direct.txt
// RUN: llvm-objdump-mygpu -d -l again.mgo | tail -n +3 | diff direct.txt -

// RUN: llvm-objdump-mygpu -d -l -S O2.mgo | FileCheck %s --check-prefix=DUMP
// DUMP:      <stray>:
// DUMP:      file.cl:[[#@LINE-12]]
// DUMP-NEXT: a[i] = 1;

// Full debug information, from another front end, in DWARF 4.
// RUN: clang --target=nvptx64-- -march=sm_80 -nogpulib -O2 -Xclang -disable-llvm-passes \
// RUN:   -Xclang -debug-info-kind=standalone -Xclang -dwarf-version=4 -emit-llvm -S file.cl
// RUN: grep -q '#dbg_declare' file.ll && mygpu-cc file.ll -o full.mgo
// RUN: llvm-dwarfdump --verify full.mgo && not mygpu-run full.mgo %{launch}

// REDEFINE: %{k} = inlined
// RUN: %{check}
// inlined: error: file.cl:[[#@LINE+2]]:
// inlined: file.cl:[[#@LINE+1]]:{{[0-9]+}}, in put
__attribute__((always_inline)) void put(global float *at) { *at = 1; }
kernel void inlined(global float *a) {
  put(a + 100); // inlined-NEXT: inlined at file.cl:[[#@LINE]]:3, in inlined
}

// REDEFINE: %{k} = called
// RUN: %{check}
// called: error: file.cl:[[#@LINE+1]]:
__attribute__((noinline)) void clear(global float *at) { *at = 0; }
kernel void called(global float *a) {
  clear(a);
  // called:      from 0x{{.*}}: call
  // called-NEXT: file.cl:[[#@LINE+2]]:3, in called
  // called-NOT:  file.cl:[[#@LINE-3]]
  clear(a + 100);
}

// REDEFINE: %{k} = builtin
// RUN: %{check}
kernel void builtin(global float *a) {
  a[0] = 1;
  a[1] = fract(a[2], a + 100); // builtin: error: file.cl:[[#@LINE]]:
}

// The two stores are merged into one that has no line of its own.
// REDEFINE: %{k} = merged
// RUN: not mygpu-run O2.mgo %{launch}
kernel void merged(global float *a) {
  if (a[0] < 1) // merged: near file.cl:{{[0-9]+}}:
    a[100] = a[1] + 2;
  else
    a[100] = a[2] * 3;
}

// The loop's load is issued an iteration early, and a copy becomes a loop.
// REDEFINE: %{k} = pipelined
// RUN: %{check}
kernel void pipelined(global float *a) {
  float sum = 0;
#pragma nounroll
  for (int i = 0; i < 100 * get_local_size(0); ++i)
    sum = sum * sum + a[i + get_local_id(0)]; // pipelined: error: file.cl:[[#@LINE]]:
  a[0] = sum;
}

// REDEFINE: %{k} = moved
// RUN: %{check}
kernel void moved(global char *a) {
  __builtin_memmove(a, a + 1, 9 * get_local_size(0)); // moved: error: file.cl:[[#@LINE]]:
}
