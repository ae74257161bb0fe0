//===-- MyGPUInstrFormats.td - The instruction format ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// There is one format. An operand's name says where it is encoded, and the
// order of the operands gives the syntax. Bits that no operand uses are zero.
//
//   0-11  opcode      24-35  a       60-62  pd       99-106  imm
//   12-15 guard       36-47  b       64-95  wide     108-127 control
//   16-23 d           48-59  c       96-98  p        63, 107 spare
//
// A source slot has a register number (8 bits), a kind (2: per-thread,
// uniform, immediate, constant bank) and two modifiers (negate, absolute).
// `wide` holds the one immediate, bank offset, address offset or branch target.
//
//===----------------------------------------------------------------------===//

class NamesOf<dag operands> {
  list<string> List = !foreach(I, !range(!size(operands)),
                               !getdagname(operands, I));
}

class Contains<list<string> names, string name> {
  bit Yes = !not(!empty(!filter(N, names, !eq(N, name))));
}

/// The machines that have an instruction, if they have its class.
class Requirement<int number> {
  int Value = number;
}

def AnyMachine : Requirement<0>;
def WithBarriers : Requirement<1>;
def WithMaskStack : Requirement<2>;
def WithNarrowMasks : Requirement<3>;
def WithWideMasks : Requirement<4>;

class MyGPUInstBase<dag outs, dag ins> : Instruction {
  let Namespace = "MyGPU";
  let OutOperandList = outs;
  let InOperandList = ins;
  let UseNamedOperandTable = true;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;

  InstrClass Class = ALUClass;
  /// Whether it holds its lanes until other lanes arrive.
  bit WaitsForLanes = false;
  /// Whether lanes may get different results from the same operands.
  bit VariesByLane = false;
  Requirement Requires = AnyMachine;

  let TSFlags{4...0} = Class.Value;
  let TSFlags{5} = WaitsForLanes;
  let TSFlags{6} = VariesByLane;
  let TSFlags{9...7} = Requires.Value;
  let SchedRW = [Class] # !if(!gt(!size(outs), 1), [WriteCarry], []<SchedWrite>);
}

class MyGPUInst<int opcode, string mnemonic, InstrClass instrClass, dag outs,
                dag sources, string summary, list<dag> pattern = [],
                DAGOperand guardKind = Guard>
    : MyGPUInstBase<outs, !con(sources,
                               (ins guardKind:$guard, Control:$control))> {
  int Opcode = opcode;
  string Mnemonic = mnemonic;
  /// The mnemonic that names its function in the simulator.
  string Operation = mnemonic;
  dag Sources = sources;
  string Summary = summary;
  /// These pair an instruction with its uniform version.
  Instruction PerThread = !cast<Instruction>(NAME);
  bit IsUniform = false;
  let Class = instrClass;
  let Pattern = pattern;
  let Size = InstructionBytes.Value;

  defvar Names = NamesOf<outs>.List # NamesOf<sources>.List;
  let AsmString = mnemonic # !if(!empty(Names), "",
                                 "\t$" # !interleave(Names, ", $"));

  bits<4> guard;
  bits<8> d;
  bits<3> pd;
  bits<12> a;
  bits<12> b;
  bits<12> c;
  bits<3> p;
  bits<8> imm;
  bits<38> addr; // Register (8 bits), uniform register (6), offset (24).
  bits<32> target;
  bits<20> control;

  defvar HasAddress = Contains<Names, "addr">.Yes;
  bits<128> Inst;
  let Inst{11...0} = opcode;
  let Inst{15...12} = guard;
  let Inst{23...16} = !if(Contains<Names, "d">.Yes, d, 0);
  let Inst{35...24} = !if(HasAddress, {0, 0, 0, 0, addr{7...0}},
                          !if(Contains<Names, "a">.Yes, a, 0));
  let Inst{47...36} = !if(Contains<Names, "b">.Yes, b, 0);
  let Inst{59...48} = !if(Contains<Names, "c">.Yes, c, 0);
  let Inst{62...60} = !if(Contains<Names, "pd">.Yes, pd, 0);
  let Inst{63} = 0;
  // Where it is left open, the encoder fills it from whichever source needs it.
  let Inst{95...64} = !if(HasAddress, {0, 0, addr{13...8}, addr{37...14}},
                          !if(Contains<Names, "target">.Yes, target, ?));
  let Inst{98...96} = !if(Contains<Names, "p">.Yes, p, 0);
  let Inst{106...99} = !if(Contains<Names, "imm">.Yes, imm, 0);
  let Inst{107} = 0;
  let Inst{127...108} = control;
}

/// An instruction that is gone before anything is emitted.
class MyGPUPseudo<dag outs, dag ins, list<dag> pattern = []>
    : MyGPUInstBase<outs, ins> {
  let Pattern = pattern;
  let isPseudo = true;
  let isCodeGenOnly = true;
}

/// Mixed into a comparison. Of two with opposite results, one names the other.
/// A chained one is false unless a predicate is true too.
class Comparison<string mnemonic, string condition, string negates,
                 bit isChained = false> {
  string Test = mnemonic#"."#condition;
  bit IsChained = isChained;
  /// What it has in common with its opposite. A chained one has none.
  string Question =
      !if(isChained, Test#".and",
          !if(!empty(negates), Test, mnemonic#"."#negates));
  bit IsNegated = !not(!empty(negates));
}

multiclass MapComparisons<string row, string column, string from, string to> {
  def "" : InstrMapping {
    let FilterClass = "Comparison";
    let RowFields = [row];
    let ColFields = [column];
    let KeyCol = [from];
    let ValueCols = [[to]];
  }
}

defm getPositiveComparison : MapComparisons<"Question", "IsNegated", "1", "0">;
defm getNegatedComparison : MapComparisons<"Question", "IsNegated", "0", "1">;
defm getChainedComparison : MapComparisons<"Test", "IsChained", "0", "1">;

/// "isetp.lt.s32" is defined as ISETP_LT_S32.
class RecordName<string mnemonic> {
  string Name = !toupper(!subst(".", "_", mnemonic));
}

/// The function `llvm.mygpu.<name>`, whose arguments are the sources of one
/// instruction, in order. Mix it into that instruction's record. It takes its
/// attributes and its manual entry from there.
class Builtin<string name, ValueType result, list<ValueType> arguments,
              Instruction instruction = !cast<Instruction>(NAME)> {
  string BuiltinName = name;
  ValueType ResultType = result;
  list<ValueType> ArgumentTypes = arguments;
  Instruction Implementation = instruction;
  /// The only source of an instruction whose built-in has no arguments, or -1.
  int FixedOperand = -1;
}
