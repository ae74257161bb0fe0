//===-- MyGPUInstrWarp.td - Threads and their cooperation -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Special registers, barriers, warp-level operations and the matrix unit. A
// mask names the lanes that an operation waits for. Opcodes 0x440-0x4ff.
//
//===----------------------------------------------------------------------===//

let isReMaterializable = true in
def S2R : MyGPUInst<0x440, "s2r", SFUClass, (outs Reg32:$d),
                    (ins SpecialReg:$imm), "d = a special register.">;

let hasSideEffects = true, VariesByLane = true in {
  def CLOCK : MyGPUInst<0x441, "clock", SFUClass, (outs Reg32:$d), (ins),
                        "d = the low word of a counter that rises with time.">,
              Builtin<"clock", i32, []>;
  def CLOCK_B64 : MyGPUInst<0x443, "clock.b64", SFUClass, (outs Reg64:$d),
                            (ins), "d = the whole of that counter.">,
                  Builtin<"clock64", i64, []>;
}

class SpecialRegisterBuiltin<string name, SpecialRegister reg>
    : Builtin<name, i32, [], S2R> {
  let FixedOperand = reg.Value;
  string Summary = reg.Summary;
  bit VariesByLane = reg.VariesByLane;
}

def : SpecialRegisterBuiltin<"lane.id", LaneId>;
def : SpecialRegisterBuiltin<"warp.id", WarpId>;
def : SpecialRegisterBuiltin<"sm.id", SMId>;
foreach Axis = Axes in {
  def : SpecialRegisterBuiltin<"thread.id."#Axis,
                               !cast<SpecialRegister>("ThreadId"#!toupper(Axis))>;
  def : SpecialRegisterBuiltin<"block.id."#Axis,
                               !cast<SpecialRegister>("BlockId"#!toupper(Axis))>;
}

class Collective<int opcode, string mnemonic, InstrClass instrClass, dag outs,
                 dag sources, string summary>
    : MyGPUInst<opcode, mnemonic, instrClass, outs, sources, summary> {
  let isConvergent = true;
  let hasSideEffects = true;
  let WaitsForLanes = true;
  let VariesByLane = true;
}

// These, and warpsync, also order memory among the threads that meet.
let mayLoad = true, mayStore = true in {
  def BAR_SYNC : Collective<0x450, "bar.sync", BranchClass, (outs), (ins),
      "Waits for every thread of the block that has not exited.">,
      Builtin<"barrier", isVoid, []>;
  // A bar.sync that also closes a region, so that nothing may rise above it.
  let isCodeGenOnly = true, isNotDuplicable = true in
  def BAR_JOIN : Collective<BAR_SYNC.Opcode, BAR_SYNC.Mnemonic, BranchClass,
                            (outs), (ins), BAR_SYNC.Summary>;
  let VariesByLane = false in
  def BAR_COUNT : Collective<0x451, "bar.count", BarrierCountClass,
      (outs Reg32:$d), (ins Pred:$p),
      "As bar.sync; d = how many of the threads have p true.">,
      Builtin<"barrier.count", i32, [i1]>;
}

/// How a lane mask is held. Each instruction that has one exists in both forms,
/// and a processor has the form that fits its warp.
class MaskForm<ValueType type, string suffix, int firstOpcode,
               Requirement requirement> {
  ValueType Type = type;
  RegisterClass Result = !cast<RegisterClass>("Reg"#type.Size);
  RegisterClass Allocatable = !cast<RegisterClass>("GPR"#type.Size);
  Source Operand = !cast<Source>("Src"#type.Size);
  string Suffix = suffix;
  string RecordSuffix = RecordName<suffix>.Name;
  int FirstOpcode = firstOpcode;
  Requirement Requires = requirement;
}

def NarrowMask : MaskForm<i32, "", 0x440, WithNarrowMasks>;
def WideMask : MaskForm<i64, ".w64", 0x4c0, WithWideMasks>;

/// `number` counts from the form's first opcode.
class MaskedOp<MaskForm mask, int number, string mnemonic,
               InstrClass instrClass, dag outs, dag sources, string summary>
    : Collective<!add(mask.FirstOpcode, number), mnemonic#mask.Suffix,
                 instrClass, outs, sources, summary> {
  let Requires = mask.Requires;
  let Operation = mnemonic;
}

class Vote<MaskForm mask, int number, string name, dag outs, ValueType type,
           string summary>
    : MaskedOp<mask, number, name, ALUClass, outs,
               (ins Pred:$p, mask.Operand:$a), summary>,
      Builtin<name#mask.Suffix, type, [i1, mask.Type], !cast<Instruction>(NAME)>;

class Match<MaskForm mask, int number, RegisterClass registers, ValueType type>
    : MaskedOp<mask, number, "match.b"#type.Size, SharedClass,
               (outs mask.Result:$d), (ins registers:$a, mask.Operand:$b),
               "d = the live lanes of the mask b whose a equals this lane's.">,
      Builtin<"match."#type#mask.Suffix, mask.Type, [type, mask.Type],
              !cast<Instruction>(NAME)>;

class Shuffle<MaskForm mask, int number, string mode, string lane,
              string outside>
    : MaskedOp<mask, number, "shfl."#mode, SharedClass, (outs Reg32:$d),
               (ins Reg32:$a, Src32:$b, mask.Operand:$c),
               "d = a of lane "#lane#" among the mask c, or this lane's if "
               "that is "#outside#" (self & seg) + (clamp & ~seg). n, clamp "
               "and seg are the low three bytes of b, modulo the warp's size.">,
      Builtin<"shuffle."#mode#mask.Suffix, i32, [i32, i32, mask.Type],
              !cast<Instruction>(NAME)>;

foreach M = [NarrowMask, WideMask] in {
  defvar W = M.RecordSuffix;
  let WaitsForLanes = false in
  def ACTIVEMASK#W : MaskedOp<M, 0x02, "activemask", ALUClass,
                              (outs M.Result:$d), (ins),
                              "d = the mask of the running lanes.">,
                     Builtin<"active.mask"#M.Suffix, M.Type, []>;

  let mayLoad = true, mayStore = true in
  def WARPSYNC#W : MaskedOp<M, 0x12, "warpsync", BranchClass, (outs),
                            (ins M.Operand:$a),
                            "Waits for the lanes in the mask a.">,
                   Builtin<"warp.sync"#M.Suffix, isVoid, [M.Type]>;

  def VOTE_ALL#W : Vote<M, 0x18, "vote.all", (outs Pred:$pd), i1,
      "pd = whether p holds in every live lane of the mask a.">;
  def VOTE_ANY#W : Vote<M, 0x19, "vote.any", (outs Pred:$pd), i1,
      "pd = whether p holds in some live lane of the mask a.">;
  def VOTE_BALLOT#W : Vote<M, 0x1a, "vote.ballot", (outs M.Result:$d), M.Type,
      "d = the live lanes of the mask a in which p holds.">;

  def MATCH_B32#W : Match<M, 0x1c, Reg32, i32>;
  def MATCH_B64#W : Match<M, 0x1d, Reg64, i64>;

  def SHFL_IDX#W : Shuffle<M, 0x20, "idx", "(self & seg) + (n & ~seg)", "above">;
  def SHFL_UP#W : Shuffle<M, 0x21, "up", "self - n", "below">;
  def SHFL_DOWN#W : Shuffle<M, 0x22, "down", "self + n", "above">;
  def SHFL_BFLY#W : Shuffle<M, 0x23, "bfly", "self ^ n", "above">;
}

class MatrixMultiplyAdd<int opcode, string type>
    : Collective<opcode, "mma.m16n8k16."#type, MatrixClass, (outs Reg128:$d),
                 (ins Reg128:$a, Reg64:$b, Reg128:$c),
                 "d = a * b + c over the warp: 16x16 by 16x8 of "#type#", into "
                 "f32. Fragments are laid out as in PTX's mma.m16n8k16.">,
      Builtin<"mma.m16n8k16."#type, v4f32, [v4i32, v2i32, v4f32],
              !cast<Instruction>(NAME)> {
  let Predicates = [HasMatrixUnit];
}

def MMA_M16N8K16_F16 : MatrixMultiplyAdd<0x480, "f16">;
def MMA_M16N8K16_BF16 : MatrixMultiplyAdd<0x481, "bf16">;
