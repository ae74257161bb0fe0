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
}

def ALUClass : InstrClass<0, ALUPipe,
    "Integer, logic, shift, move, select, compare, min/max, vote">;
def FMAClass : InstrClass<1, FMAPipe,
    "f32, packed f16, 32-bit multiply-add, dot product">;
def WideMultiplyClass : InstrClass<2, FMAPipe, "Wide and high multiply">;
def FP64Class : InstrClass<3, FP64Pipe, "f64">;
def SFUClass : InstrClass<4, SFUPipe,
    "Approximations, conversions, bit counts, special registers">;
def MatrixClass : InstrClass<5, MatrixPipe, "Matrix multiply-add">;
def UniformClass : InstrClass<6, UniformPipe, "Uniform operations">;
def BranchClass : InstrClass<7, BranchPipe,
    "Branch, call, return, bssy, bsync, barrier">;
def BarrierCountClass : InstrClass<8, BranchPipe, "A barrier with a result">;
def SharedClass : InstrClass<9, MemoryPipe, "Shared memory, shuffle, match">;
def CachedClass : InstrClass<10, MemoryPipe,
    "Private memory, indexed constant read">;
def GlobalClass : InstrClass<11, MemoryPipe, "Global and generic memory">;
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

/// LLVM's model of a processor with these timings. An absent class is one that
/// the processor cannot run.
multiclass SchedulingModel<list<Timing> timings, int loadLatency> {
  def "" : SchedMachineModel {
    let IssueWidth = 1;
    let MicroOpBufferSize = 0;
    let LoadLatency = loadLatency;
    let PostRAScheduler = true;
    let CompleteModel = true;
  }

  let SchedModel = !cast<SchedMachineModel>(NAME) in {
    let BufferSize = 0 in
    foreach P = !instances<Pipe>() in
      def NAME#P : ProcResource<1>;

    foreach C = !instances<InstrClass>() in {
      defvar Row = !filter(T, timings, !eq(T.Class, C));
      def : WriteRes<C, !foreach(T, Row, !cast<ProcResource>(NAME#C.Unit))> {
        let Unsupported = !empty(Row);
        let Latency = !foldl(0, Row, Sum, T, T.Latency);
        let ReleaseAtCycles = !foreach(T, Row, T.Interval);
      }
    }

    foreach T = !filter(T, timings, !eq(T.Class, ALUClass)) in
      def : WriteRes<WriteCarry, []> {
        let Latency = T.Latency;
        let NumMicroOps = 0;
      }

    def : InstRW<[ALUClass], (instrs COPY)>;
  }
}
