//===-- MyGPUSchedule.td - Pipes and timing classes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An execution unit of a sub-core.
//
//===----------------------------------------------------------------------===//

class Pipe<int number> {
  int Value = number;
}

def ALUPipe : Pipe<0>;
def FMAPipe : Pipe<1>;
def FP64Pipe : Pipe<2>;
def SFUPipe : Pipe<3>;
def MatrixPipe : Pipe<4>;
def UniformPipe : Pipe<5>;
def BranchPipe : Pipe<6>;
def MemoryPipe : Pipe<7>;

/// Instructions that are timed alike: a row of the timing table.
class InstrClass<int number, Pipe pipe, string summary> : SchedWrite {
  int Value = number;
  Pipe Unit = pipe;
  string Summary = summary;

  /// What a processor is free to choose.
  bit MayBeAbsent = false;
  bit MayBeFixed = true;
  bit MayBeScoreboarded = true;
}

let MayBeScoreboarded = false in
def ALUClass : InstrClass<0, ALUPipe,
    "Integer, logic, shift, move, select, compare, min/max, vote">;
def FMAClass : InstrClass<1, FMAPipe,
    "f32, packed f16, 32-bit multiply-add, dot product">;
def WideMultiplyClass : InstrClass<2, FMAPipe, "Wide and high multiply">;
def FP64Class : InstrClass<3, FP64Pipe, "f64">;
def SFUClass : InstrClass<4, SFUPipe,
    "Approximations, conversions, bit counts, special registers">;
let MayBeAbsent = true in
def MatrixClass : InstrClass<5, MatrixPipe, "Matrix multiply-add">;
let MayBeScoreboarded = false in {
  let MayBeAbsent = true in
  def UniformClass : InstrClass<6, UniformPipe, "Uniform operations">;
  def BranchClass : InstrClass<7, BranchPipe,
      "Branch, call, return, bssy, bsync, barrier">;
  def BarrierCountClass : InstrClass<8, BranchPipe, "A barrier with a result">;
}
let MayBeFixed = false in {
  def SharedClass : InstrClass<9, MemoryPipe, "Shared memory, shuffle, match">;
  def CachedClass : InstrClass<10, MemoryPipe,
      "Private memory, indexed constant read">;
  def GlobalClass : InstrClass<11, MemoryPipe, "Global and generic memory">;
}
let MayBeScoreboarded = false in
def FenceClass : InstrClass<12, MemoryPipe, "Fence">;

// A carry is ready with its sum, and costs nothing more.
def WriteCarry : SchedWrite;

/// How one processor runs one class. A dependent instruction may issue after
/// `latency` cycles, and the pipe takes another after `interval`. The latency
/// of a scoreboarded class is only what the scheduler should expect.
class Timing<InstrClass instrClass, int latency, int interval,
             bit scoreboarded = false> {
  InstrClass Class = instrClass;
  int Latency = latency;
  int Interval = interval;
  bit Scoreboarded = scoreboarded;
}

/// What a processor's timing of each class must meet. A class that it lacks has
/// an interval of zero.
class TimingRules<string name, InstrClass instrClass, int latency, int interval,
                  bit scoreboarded> {
  defvar Subject = name # ": " # !cast<string>(instrClass);
  defvar IsAbsent = !eq(interval, 0);
  assert !or(!not(IsAbsent), instrClass.MayBeAbsent),
         Subject # " cannot be absent, so it needs an interval above 0";
  assert !or(IsAbsent, !gt(latency, 0)), Subject # " needs a latency above 0";
  assert !or(IsAbsent, !not(scoreboarded), instrClass.MayBeScoreboarded),
         Subject # " must have a fixed latency, and no scoreboard";
  assert !or(IsAbsent, scoreboarded, instrClass.MayBeFixed),
         Subject # " has no fixed latency, so it needs a scoreboard";
  // Nops cover what one stall count cannot.
  assert !or(IsAbsent, scoreboarded, !le(latency, 255)),
         Subject # " needs a scoreboard for a latency above 255";
}

// LLVM's model has one shape for all processors. In place of cycles it holds
// the number of a class plus one, and MyGPUSubtargetInfo.cpp fills in a copy
// with a processor's figures.
def MyGPUModel : SchedMachineModel {
  let IssueWidth = 1;
  let MicroOpBufferSize = 0;
  let PostRAScheduler = true;
  let CompleteModel = true;
}

let SchedModel = MyGPUModel in {
  let BufferSize = 0 in
  foreach P = !instances<Pipe>() in
    def MyGPU#P : ProcResource<1>;

  foreach C = !instances<InstrClass>() in
    def : WriteRes<C, [!cast<ProcResource>("MyGPU"#C.Unit)]> {
      let Latency = !add(C.Value, 1);
      let ReleaseAtCycles = [Latency];
    }

  def : WriteRes<WriteCarry, []> {
    let Latency = !add(ALUClass.Value, 1);
    let NumMicroOps = 0;
  }

  def : InstRW<[ALUClass], (instrs COPY)>;
}
