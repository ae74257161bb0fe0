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
// A file of figures can override a record when a tool runs. So mygpu-tblgen
// turns the checks here into C++, and also each formula by which a class
// derives one figure from others.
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

/// How `timings` runs a class. All is zero if it is absent.
class TimingOf<list<Timing> timings, InstrClass instrClass> {
  defvar Row = !filter(T, timings, !eq(T.Class, instrClass));
  int Latency = !foldl(0, Row, Sum, T, T.Latency);
  int Interval = !foldl(0, Row, Sum, T, T.Interval);
  bit Scoreboarded = !not(!empty(!filter(T, Row, T.Scoreboarded)));
}

class RoundedUp<int number, int step> {
  int Value = !mul(!div(!add(number, !sub(step, 1)), step), step);
}

/// Whether `bytes` divide into a power of two of sets.
class HasWholeSets<int bytes, int setBytes> {
  bit Yes = !and(!eq(RoundedUp<bytes, setBytes>.Value, bytes),
                 IsPowerOfTwo<!div(bytes, setBytes)>.Yes);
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

  list<TimingRules> TimingChecks = !foreach(
      C, !instances<InstrClass>(),
      TimingRules<name, C, TimingOf<Timings, C>.Latency,
                  TimingOf<Timings, C>.Interval,
                  TimingOf<Timings, C>.Scoreboarded>);

  // What the encoding, the calling convention and the simulator take for
  // granted. docs/how-to/retargeting.md says where.
  assert IsPowerOfTwo<WarpSize>.Yes,
         name # ": a warp must have 4, 8, 16, 32 or 64 lanes";
  assert !or(HasMaskStack, !le(WarpSize, 32)),
         name # ": a convergence barrier holds 32 lanes, so a wider warp "
                "needs a mask stack";
  assert !or(!eq(WarpSize, 32), !eq(TimingOf<Timings, MatrixClass>.Interval, 0)),
         name # ": the matrix unit needs a warp of 32 lanes";
  assert !eq(!eq(UniformRegisters, 0),
             !eq(TimingOf<Timings, UniformClass>.Interval, 0)),
         name # ": uniform registers and a timing of UniformClass go together";
  assert !or(!eq(UniformRegisters, 0),
             !ge(UniformCrossPipeLatency,
                 TimingOf<Timings, UniformClass>.Latency)),
         name # ": UniformCrossPipeLatency must be at least the latency of "
                "UniformClass";
  assert !le(TimingOf<Timings, BranchClass>.Latency, 15),
         name # ": a call's stall count must cover the latency of BranchClass, "
                "so that is at most 15";
  assert !le(ThreadsPerBlock, !mul(WarpsPerSM, WarpSize)),
         name # ": the largest block must fit an SM: ThreadsPerBlock is above "
                "WarpsPerSM times WarpSize";
  assert !eq(RoundedUp<ThreadsPerBlock, WarpSize>.Value, ThreadsPerBlock),
         name # ": ThreadsPerBlock must be a multiple of WarpSize";
  assert IsPowerOfTwo<RegisterStep>.Yes,
         name # ": RegisterStep must be a power of two";
  assert !le(!mul(RoundedUp<ThreadsPerBlock, !mul(SubCores, WarpSize)>.Value,
                  16),
             RegistersPerSM),
         name # ": RegistersPerSM must hold a block of ThreadsPerBlock, with "
                "16 registers a thread";
  assert !le(!mul(RoundedUp<RegistersPerThread, RegisterStep>.Value, WarpSize,
                  SubCores),
             RegistersPerSM),
         name # ": a sub-core's part of RegistersPerSM must hold a warp with "
                "RegistersPerThread";
  assert !and(IsPowerOfTwo<SharedStep>.Yes,
              !eq(RoundedUp<SharedBytesPerSM, SharedStep>.Value,
                  SharedBytesPerSM)),
         name # ": SharedStep must be a power of two that divides "
                "SharedBytesPerSM";
  assert !and(IsPowerOfTwo<LineBytes>.Yes, IsPowerOfTwo<SharedBanks>.Yes),
         name # ": LineBytes and SharedBanks must be powers of two";
  assert !and(IsPowerOfTwo<SharedBankBytes>.Yes,
              IsPowerOfTwo<PrivateInterleaveBytes>.Yes),
         name # ": SharedBankBytes and PrivateInterleaveBytes must be powers "
                "of two";
  assert !and(IsPowerOfTwo<SectorBytes>.Yes, !le(SectorBytes, LineBytes)),
         name # ": SectorBytes must be a power of two, and at most LineBytes";
  assert HasWholeSets<L1Bytes, !mul(LineBytes, L1Ways)>.Yes,
         name # ": L1Bytes must be LineBytes times L1Ways times a power of two";
  assert HasWholeSets<L2Bytes, !mul(LineBytes, L2Ways)>.Yes,
         name # ": L2Bytes must be LineBytes times L2Ways times a power of two";
}

/// The values that some integer fields of Machine or Timing may have. Each
/// field needs them. Those that come with no reason are chosen, to limit the
/// time and memory that the tools take.
class Bounds<list<string> figures, int least, int most> {
  list<string> Figures = figures;
  int Least = least;
  int Most = most;
}

// The encoding and the calling convention set these.
def : Bounds<["WarpSize"], 4, 64>;
def : Bounds<["RegistersPerThread"], 16, 255>;
def : Bounds<["UniformRegisters"], 0, 63>;
def : Bounds<["Scoreboards"], 6, 6>;
def : Bounds<["SharedBankBytes", "PrivateInterleaveBytes"], 1, 16>;
def : Bounds<["PrivateBytesPerThread"], 1024, !shl(4, 20)>;
// Clang tells the optimizer that a thread's index is below 1024.
def : Bounds<["ThreadsPerBlock"], 4, 1024>;
// The simulator has a word for a sector, with a bit for each byte.
def : Bounds<["SectorBytes"], 16, 64>;

def : Bounds<["SubCores", "RegisterStep", "RegisterBanks"], 1, 16>;
def : Bounds<["Multiprocessors", "BlocksPerSM", "SharedBanks"], 1, 256>;
def : Bounds<["L1Ways", "L2Ways", "PortPassesPerCycle", "SharedAtomicPasses",
              "ShufflePasses"], 1, 64>;
def : Bounds<["WarpsPerSM", "SFUInterval", "MemoryInterval"], 1, 1024>;
def : Bounds<["LineBytes"], 16, 1024>;
def : Bounds<["SharedStep"], 4, !shl(64, 10)>;
def : Bounds<["RegistersPerSM"], 64, !shl(1, 20)>;
def : Bounds<["SharedBytesPerSM", "L1Bytes", "ICacheBytes"], 1024, !shl(1, 20)>;
def : Bounds<["L2Bytes"], 1024, !shl(128, 20)>;
def : Bounds<["L2BytesPerCyclePerSM", "DRAMBytesPerCyclePerSM"], 1, 4096>;
def : Bounds<["StarvationCycles", "BackwardBranchQuantum"], 1, 65536>;
def : Bounds<["CrossPipeDelay"], 0, 255>;
def : Bounds<["UniformCrossPipeLatency", "GuardLatency", "SourceReadLatency",
              "TakenBranchLatency"], 1, 255>;
def : Bounds<["BlockLaunchLatency", "SharedLatency", "L1Latency", "L2Latency",
              "DRAMLatency", "ICacheSequentialMissLatency",
              "ICacheMissLatency"], 1, 10000>;
// Both are zero for a class that is absent.
def : Bounds<["Latency"], 0, 10000>;
def : Bounds<["Interval"], 0, 1024>;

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
  let WarpsPerSM = !div(1024, WarpSize);
  let BlocksPerSM = 16;
  let RegistersPerSM = 32768;
  let RegistersPerThread = 127;
  let UniformRegisters = 0;
  let SharedBytesPerSM = !mul(48, 1024);
  let SFUInterval = Scaled<8, WarpSize>.Interval;
  let MemoryInterval = Scaled<4, WarpSize>.Interval;
  let Arithmetic = [
    Timing<ALUClass, 6, Scaled<2, WarpSize>.Interval>,
    Timing<FMAClass, 6, Scaled<2, WarpSize>.Interval>,
    Timing<WideMultiplyClass, 8, Scaled<4, WarpSize>.Interval>,
    Timing<FP64Class, 48, WarpSize, scoreboarded = true>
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

// This is the list of -mcpu=help. MyGPUSubtargetInfo.cpp gives a processor its
// features and its model, since they depend on its figures.
foreach M = !instances<Machine>() in
  def : ProcessorModel<M.Name, MyGPUModel, []>;
