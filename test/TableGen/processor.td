// A processor that the encoding or the simulator cannot take stops the build.

// DEFINE: %{tblgen} = not mygpu-tblgen -gen-processors -I %root/lib/Target/MyGPU \
// DEFINE:   -I %llvm_include -no-warn-on-unused-template-args %s
// RUN: %{tblgen} 2>&1 | FileCheck %s
// RUN: %{tblgen} -DBOUNDS 2>&1 | FileCheck %s --check-prefix=BOUNDS

include "llvm/Target/Target.td"
include "MyGPUABI.td"
include "MyGPUSchedule.td"
include "MyGPUProcessors.td"

#ifndef BOUNDS
// CHECK-DAG: wrong: ALUClass must have a fixed latency, and no scoreboard
// CHECK-DAG: wrong: FMAClass cannot be absent
// CHECK-DAG: wrong: a warp must have 4, 8, 16, 32 or 64 lanes
// CHECK-DAG: wrong: a convergence barrier holds 32 lanes
// CHECK-DAG: wrong: uniform registers and a timing of UniformClass go together
// CHECK-DAG: wrong: the largest block must fit an SM
// CHECK-DAG: wrong: SharedBankBytes and PrivateInterleaveBytes must be powers of two
// CHECK-DAG: wrong: L1Bytes must be LineBytes times L1Ways times a power of two
def Wrong : Machine<"wrong", 9> {
  let WarpSize = 48;
  let Multiprocessors = 1;
  let WarpsPerSM = 8;
  let BlocksPerSM = 8;
  let RegistersPerSM = 65536;
  let RegistersPerThread = 128;
  let UniformRegisters = 8;
  let SharedBytesPerSM = 1024;
  let SharedBankBytes = 3;
  let L1Bytes = !mul(48, 1024);
  let Arithmetic = [Timing<ALUClass, 4, 2, scoreboarded = true>];
}
#else
// BOUNDS: wrong: RegistersPerThread must be from 16 to 255, not 256
// BOUNDS: wrong: Scoreboards must be from 6 to 6, not 8
// BOUNDS: wrong: PortPassesPerCycle must be from 1 to 64, not 0
// BOUNDS: wrong: DRAMLatency must be from 1 to 10000, not -1
def Wrong : SmallMachine<"wrong", 9, lanes = 32> {
  let RegistersPerThread = 256;
  let Scoreboards = 8;
  let PortPassesPerCycle = 0;
  let DRAMLatency = -1;
}
#endif
