//===-- MyGPUProcessors.td - Processors -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A processor is one Machine record. The compiler, the assembler and the
// simulator all take their figures from it.
//
// (P) marks a figure published for NVIDIA's Volta to Ampere: Huerta et al.,
// arXiv 2503.20481; Mesa NAK's sm80 tables; Accel-Sim's Volta configuration.
// The others are choices.
//
//===----------------------------------------------------------------------===//

def FeatureUniform : SubtargetFeature<"uniform", "HasUniformDatapath", "true",
                                      "Uniform registers and instructions">;
def FeatureMatrix : SubtargetFeature<"matrix", "HasMatrixUnit", "true",
                                     "The matrix multiply-add unit">;

def HasUniformDatapath : Predicate<"Subtarget->hasUniformDatapath()">,
    AssemblerPredicate<(all_of FeatureUniform), "the uniform datapath">;
def HasMatrixUnit : Predicate<"Subtarget->hasMatrixUnit()">,
    AssemblerPredicate<(all_of FeatureMatrix), "the matrix unit">;

class IsPowerOfTwo<int number> {
  bit Yes = !and(!gt(number, 0), !eq(!and(number, !sub(number, 1)), 0));
}

/// `id` names the processor in code objects, and so never changes.
class Machine<string name, int id> {
  string Name = name;
  int Id = id;

  /// Lanes in a warp. Beyond 32, a lane mask takes a pair of registers.
  int WarpSize = 32;
  /// Whether the hardware waits for dependences. If not, control codes say when.
  bit HasInterlocks = false;
  /// Whether a warp has one program counter and a stack of masks. If not, its
  /// lanes run apart, and join at convergence barriers.
  bit HasMaskStack = false;

  int Multiprocessors;
  int SubCores = 4;
  int WarpsPerSM;
  int BlocksPerSM;
  int RegistersPerSM;
  int RegistersPerThread;
  int RegisterStep = 8;
  int RegisterBanks = 2;
  int UniformRegisters;
  int Scoreboards = 6;
  int SharedBytesPerSM;
  int SharedStep = 128;
  int ThreadsPerBlock = 1024;
  int PrivateBytesPerThread = !mul(512, 1024);

  // Latencies that depend on the reader.
  int CrossPipeDelay = 1;          // Added to an ALU or FMA result.
  int UniformCrossPipeLatency = 6; // (P)
  int GuardLatency = 13;           // (P)
  int SourceReadLatency = 10;      // (P) Of a scoreboarded instruction.
  int TakenBranchLatency = 8;

  // Fairness between warps, and between the groups of one.
  int StarvationCycles = 1024;
  int BackwardBranchQuantum = 64;

  // From a block's last instruction to the start of the block that replaces it.
  int BlockLaunchLatency = 1;

  // Shared memory and L1 have one port. A pass through it serves one word of
  // each bank, or one line.
  int PortPassesPerCycle = 1;
  int SharedAtomicPasses = 2; // For each lane on the busiest bank.
  int ShufflePasses = 1;      // Of a shuffle or a match.

  int SharedLatency = 24; // (P)
  int SharedBanks = 32;
  int SharedBankBytes = 4;
  int PrivateInterleaveBytes = 4; // Of one lane's stack, before the next lane's.
  int LineBytes = 128;
  int SectorBytes = 32;
  int L1Latency = 32; // (P)
  int L1Bytes = !mul(64, 1024);
  int L1Ways = 4;
  int L2Latency = 200; // (P)
  int L2Bytes = !mul(512, 1024);
  int L2Ways = 16;
  int L2BytesPerCyclePerSM = 32;
  int DRAMLatency = 450;
  int DRAMBytesPerCyclePerSM = 10;
  int ICacheBytes = !mul(64, 1024);
  int ICacheSequentialMissLatency = 20;
  int ICacheMissLatency = 200;

  int SFUInterval = 8;    // (P)
  int MemoryInterval = 4; // (P)

  list<Timing> Arithmetic;
  list<Timing> Timings = Arithmetic # [
    Timing<SFUClass, 18, SFUInterval, scoreboarded = true>,
    Timing<BranchClass, 1, 2>,
    Timing<BarrierCountClass, TakenBranchLatency, 2>,
    Timing<SharedClass, SharedLatency, MemoryInterval, scoreboarded = true>,
    Timing<CachedClass, L1Latency, MemoryInterval, scoreboarded = true>,
    Timing<GlobalClass, L2Latency, MemoryInterval, scoreboarded = true>,
    Timing<FenceClass, 1, MemoryInterval>
  ];

  // What the encoding, the calling convention and the simulator take for
  // granted. docs/how-to/retargeting.md says where.
  assert !and(IsPowerOfTwo<WarpSize>.Yes, !ge(WarpSize, 4), !le(WarpSize, 64)),
         name # ": a warp must have 4, 8, 16, 32 or 64 lanes";
  assert !or(HasMaskStack, !le(WarpSize, 32)),
         name # ": a convergence barrier holds 32 lanes, so a wider warp "
                "needs a mask stack";
  assert !or(!eq(WarpSize, 32),
             !empty(!filter(T, Timings, !eq(T.Class, MatrixClass)))),
         name # ": the matrix unit needs a warp of 32 lanes";
  assert !and(!ge(RegistersPerThread, 16), !le(RegistersPerThread, 255)),
         name # ": a thread must have from 16 to 255 registers";
  assert !le(UniformRegisters, 63),
         name # ": an instruction can name only 63 uniform registers";
  assert !eq(!eq(UniformRegisters, 0),
             !empty(!filter(T, Timings, !eq(T.Class, UniformClass)))),
         name # ": uniform registers and a timing of UniformClass go together";
  assert !eq(Scoreboards, 6), name # ": a control code has six scoreboards";
  assert !empty(!filter(C, [ALUClass, FMAClass, WideMultiplyClass, FP64Class],
                        !empty(!filter(T, Timings, !eq(T.Class, C))))),
         name # ": only MatrixClass and UniformClass may lack a timing";
  assert !empty(!filter(T, Timings, !and(T.Scoreboarded,
                                         !or(!eq(T.Class, ALUClass),
                                             !eq(T.Class, UniformClass))))),
         name # ": ALUClass and UniformClass must have fixed latencies";
  assert !le(ThreadsPerBlock, !mul(WarpsPerSM, WarpSize)),
         name # ": the largest block must fit an SM";
  assert !and(IsPowerOfTwo<LineBytes>.Yes, IsPowerOfTwo<SharedBanks>.Yes),
         name # ": LineBytes and SharedBanks must be powers of two";
  assert !empty(!filter(N, [BlockLaunchLatency, PortPassesPerCycle,
                            SharedAtomicPasses, ShufflePasses], !lt(N, 1))),
         name # ": BlockLaunchLatency and the counts of passes must be positive";
  assert !empty(!filter(N, [SharedBankBytes, PrivateInterleaveBytes],
                        !or(!not(IsPowerOfTwo<N>.Yes), !gt(N, 16)))),
         name # ": a bank and an interleave must have 1, 2, 4, 8 or 16 bytes";
  assert !or(!eq(SectorBytes, 16), !eq(SectorBytes, 32), !eq(SectorBytes, 64)),
         name # ": a sector must have 16, 32 or 64 bytes";
  assert !and(IsPowerOfTwo<!div(L1Bytes, !mul(LineBytes, L1Ways))>.Yes,
              IsPowerOfTwo<!div(L2Bytes, !mul(LineBytes, L2Ways))>.Yes),
         name # ": a cache's number of sets must be a power of two";
}

def MG100 : Machine<"mg100", 1> {
  let Multiprocessors = 4;
  let WarpsPerSM = 64;
  let BlocksPerSM = 32;
  let RegistersPerSM = 65536;
  let RegistersPerThread = 255;
  let UniformRegisters = 63;
  let SharedBytesPerSM = !mul(96, 1024);
  let Arithmetic = [
    Timing<ALUClass, 4, 2>, // (P)
    Timing<FMAClass, 4, 2>, // (P)
    Timing<WideMultiplyClass, 6, 4>,
    Timing<FP64Class, 8, 4>,    // (P)
    Timing<MatrixClass, 24, 8>, // (P) the latency
    Timing<UniformClass, 4, 2>  // (P)
  ];
}

/// The interval of a pipe that takes `cycles` for a warp of 32.
class Scaled<int cycles, int lanes> {
  int Interval = !div(!add(!mul(cycles, lanes), 31), 32);
}

/// One set of pipes and memories, for warps of any width.
class SmallMachine<string name, int id, int lanes> : Machine<name, id> {
  let WarpSize = lanes;
  let Multiprocessors = 2;
  let WarpsPerSM = !div(1024, lanes);
  let BlocksPerSM = 16;
  let RegistersPerSM = 32768;
  let RegistersPerThread = 127;
  let UniformRegisters = 0;
  let SharedBytesPerSM = !mul(48, 1024);
  let SFUInterval = Scaled<8, lanes>.Interval;
  let MemoryInterval = Scaled<4, lanes>.Interval;
  let Arithmetic = [
    Timing<ALUClass, 6, Scaled<2, lanes>.Interval>,
    Timing<FMAClass, 6, Scaled<2, lanes>.Interval>,
    Timing<WideMultiplyClass, 8, Scaled<4, lanes>.Interval>,
    Timing<FP64Class, 48, lanes, scoreboarded = true>
  ];
}

def MG10 : SmallMachine<"mg10", 2, lanes = 32>;

def MG16 : SmallMachine<"mg16", 3, lanes = 16> {
  let HasInterlocks = true;
  let HasMaskStack = true;
}

def MG64 : SmallMachine<"mg64", 4, lanes = 64> {
  let HasMaskStack = true;
}

class FeatureIfTimed<Machine machine, InstrClass instrClass,
                     SubtargetFeature feature> {
  list<SubtargetFeature> List = !foreach(
      T, !filter(T, machine.Timings, !eq(T.Class, instrClass)), feature);
}

foreach M = !instances<Machine>() in {
  defm M#Model : SchedulingModel<M.Timings, M.L2Latency>;
  def : ProcessorModel<M.Name, !cast<SchedMachineModel>(M#"Model"),
                       FeatureIfTimed<M, UniformClass, FeatureUniform>.List #
                       FeatureIfTimed<M, MatrixClass, FeatureMatrix>.List>;
}
