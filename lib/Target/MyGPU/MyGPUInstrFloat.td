//===-- MyGPUInstrFloat.td - Floating-point instructions ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arithmetic is IEEE 754: to nearest even, with subnormals. Opcodes
// 0x100-0x1ff.
//
//===----------------------------------------------------------------------===//

/// A type that conversions know. A 16-bit result has a zero high half.
class NumberType<string name, ValueType type, RegisterClass registers,
                 DAGOperand source> {
  string Name = name;
  ValueType Type = type;
  RegisterClass Registers = registers;
  DAGOperand Source = source;
}

def F16Type : NumberType<"f16", f16, Reg32, F16Src>;
def F16x2Type : NumberType<"f16x2", v2f16, Reg32, F16x2Src>;
def BF16Type : NumberType<"bf16", bf16, Reg32, BF16Src>;
def F32Type : NumberType<"f32", f32, Reg32, F32Src>;
def F64Type : NumberType<"f64", f64, Reg64, F64Src>;

class FloatUnary<int opcode, string mnemonic, NumberType to, NumberType from,
                 SDPatternOperator node, string summary>
    : MyGPUInst<opcode, mnemonic, SFUClass, (outs to.Registers:$d),
                (ins from.Source:$a), summary,
                [(set to.Type:$d, (node (from.Type from.Source:$a)))]>;

class FloatBinary<int opcode, string mnemonic, InstrClass instrClass,
                  NumberType t, SDPatternOperator node, string summary>
    : MyGPUInst<opcode, mnemonic, instrClass, (outs t.Registers:$d),
                (ins t.Source:$a, t.Source:$b), summary,
                [(set t.Type:$d, (node t.Source:$a, t.Source:$b))]>;

multiclass Arithmetic<int opcode, string prefix, string suffix,
                      InstrClass instrClass, NumberType t, string how> {
  def ADD#suffix : FloatBinary<opcode, prefix#"add"#suffix, instrClass, t, fadd,
                               "d = a + b "#how#".">;
  def MUL#suffix : FloatBinary<!add(opcode, 1), prefix#"mul"#suffix, instrClass,
                               t, fmul, "d = a * b "#how#".">;
  def FMA#suffix
      : MyGPUInst<!add(opcode, 2), prefix#"fma"#suffix, instrClass,
                  (outs t.Registers:$d),
                  (ins t.Source:$a, t.Source:$b, t.Source:$c),
                  "d = a * b + c "#how#", rounded once.",
                  [(set t.Type:$d, (fma t.Source:$a, t.Source:$b, t.Source:$c))]>;
}

defm F : Arithmetic<0x100, "f", "", FMAClass, F32Type, "in f32">;
defm D : Arithmetic<0x104, "d", "", FP64Class, F64Type, "in f64">;
defm H : Arithmetic<0x108, "h", "2", FMAClass, F16x2Type,
                    "in each of two f16 halves">;

def minimum_number : PatFrags<(ops node:$a, node:$b),
    [(fminnum node:$a, node:$b), (fminimumnum node:$a, node:$b)]>;
def maximum_number : PatFrags<(ops node:$a, node:$b),
    [(fmaxnum node:$a, node:$b), (fmaximumnum node:$a, node:$b)]>;

def FMIN : FloatBinary<0x10c, "fmin", ALUClass, F32Type, minimum_number,
    "The lesser f32, -0 being below +0. NaN only if both are.">;
def FMAX : FloatBinary<0x10d, "fmax", ALUClass, F32Type, maximum_number,
    "The greater f32, +0 being above -0. NaN only if both are.">;

// Comparison.

/// `relaxed` lists the codes that mean the same when there is no NaN.
class FloatCondition<string name, CondCode code_, string text,
                     list<CondCode> relaxed = [], string negates = ""> {
  string Name = name;
  list<CondCode> Codes = [code_] # relaxed;
  string Text = text;
  string Negates = negates;
}

defvar FloatConditions = [
  FloatCondition<"eq", SETOEQ, "a == b", [SETEQ]>,
  FloatCondition<"ne", SETONE, "a < b or a > b">,
  FloatCondition<"lt", SETOLT, "a < b", [SETLT]>,
  FloatCondition<"le", SETOLE, "a <= b", [SETLE]>,
  FloatCondition<"gt", SETOGT, "a > b", [SETGT]>,
  FloatCondition<"ge", SETOGE, "a >= b", [SETGE]>,
  FloatCondition<"num", SETO, "neither is NaN">,
  FloatCondition<"nan", SETUO, "either is NaN", negates = "num">,
  FloatCondition<"equ", SETUEQ, "a == b, or either is NaN", negates = "ne">,
  FloatCondition<"neu", SETUNE, "a != b, or either is NaN", [SETNE], "eq">,
  FloatCondition<"ltu", SETULT, "a < b, or either is NaN", negates = "ge">,
  FloatCondition<"leu", SETULE, "a <= b, or either is NaN", negates = "gt">,
  FloatCondition<"gtu", SETUGT, "a > b, or either is NaN", negates = "le">,
  FloatCondition<"geu", SETUGE, "a >= b, or either is NaN", negates = "lt">
];

multiclass Comparisons<int opcode, InstrClass instrClass, NumberType t> {
  foreach I = !range(FloatConditions) in {
    defvar C = FloatConditions[I];
    defvar Name = NAME#"_"#!toupper(C.Name);
    def NAME#"_"#!toupper(C.Name)
        : MyGPUInst<!add(opcode, I), !tolower(NAME)#"."#C.Name, instrClass,
                    (outs Pred:$pd), (ins t.Source:$a, t.Source:$b),
                    "pd = "#C.Text#", in "#t.Name#".">,
          Comparison<NAME, C.Name, C.Negates>;
    foreach Code = C.Codes in
      def : Pat<(i1 (setcc t.Source:$a, t.Source:$b, Code)),
                (!cast<Instruction>(Name) t.Source:$a, t.Source:$b)>;
  }
}

defm FSETP : Comparisons<0x110, ALUClass, F32Type>;
defm DSETP : Comparisons<0x120, FP64Class, F64Type>;
defm HSETP : Comparisons<0x130, ALUClass, F16Type>;

foreach I = !range(FloatConditions) in {
  defvar C = FloatConditions[I];
  defvar Name = "fsetp."#C.Name#".and";
  def RecordName<Name>.Name
      : MyGPUInst<!add(0x1f0, I), Name, ALUClass, (outs Pred:$pd),
                  (ins F32Src:$a, F32Src:$b, Pred:$p),
                  "pd = p, and "#C.Text#", in f32.">,
        Comparison<"FSETP", C.Name, "", isChained = true>;
}

// Approximations.

class Approximation<int opcode, string name, NumberType t, string summary>
    : FloatUnary<opcode, name#"."#t.Name, t, t, null_frag, summary>,
      Builtin<name#"."#t.Name, t.Type, [t.Type], !cast<Instruction>(NAME)>;

def RCP_F32 : Approximation<0x140, "rcp", F32Type, "1 / a, to 1 ulp.">;
def RSQ_F32 : Approximation<0x141, "rsq", F32Type, "1 / sqrt(a), to 1 ulp.">;
def EXP2_F32 : Approximation<0x142, "exp2", F32Type, "2 to the a, to 1 ulp.">;
def LOG2_F32 : Approximation<0x143, "log2", F32Type, "log2(a), to 1 ulp.">;
def SIN_F32 : Approximation<0x144, "sin", F32Type,
                            "sin(a), to 2^-21 absolute on [-pi, pi].">;
def COS_F32 : Approximation<0x145, "cos", F32Type,
                            "cos(a), to 2^-21 absolute on [-pi, pi].">;
def RCP_F64 : Approximation<0x146, "rcp", F64Type, "1 / a, to 20 bits.">;
def RSQ_F64 : Approximation<0x147, "rsq", F64Type, "1 / sqrt(a), to 20 bits.">;

// Rounding to a whole number.

def round_even : PatFrags<(ops node:$a), [(froundeven node:$a), (frint node:$a),
                                          (fnearbyint node:$a)]>;

multiclass Rounding<int opcode, SDPatternOperator node, string how> {
  defvar Summary = "a rounded to a whole number, "#how#".";
  def _F32 : FloatUnary<opcode, !tolower(NAME)#".f32", F32Type, F32Type, node,
                        Summary>;
  def _F64 : FloatUnary<!add(opcode, 1), !tolower(NAME)#".f64", F64Type,
                        F64Type, node, Summary>;
}

defm RINT : Rounding<0x150, round_even, "to nearest even">;
defm TRUNC : Rounding<0x152, ftrunc, "toward zero">;
defm FLOOR : Rounding<0x154, ffloor, "down">;
defm CEIL : Rounding<0x156, fceil, "up">;

// Conversions, named cvt.TO.FROM.

class IntegerType<string name, ValueType type, RegisterClass registers,
                  DAGOperand source, SDNode toFloat, SDNode fromFloat,
                  SDNode saturate>
    : NumberType<name, type, registers, source> {
  SDNode ToFloat = toFloat;
  SDNode FromFloat = fromFloat;
  SDNode Saturate = saturate;
}

defvar IntegerTypes = [
  IntegerType<"u32", i32, Reg32, Src32, uint_to_fp, fp_to_uint, fp_to_uint_sat>,
  IntegerType<"s32", i32, Reg32, Src32, sint_to_fp, fp_to_sint, fp_to_sint_sat>,
  IntegerType<"u64", i64, Reg64, Src64, uint_to_fp, fp_to_uint, fp_to_uint_sat>,
  IntegerType<"s64", i64, Reg64, Src64, sint_to_fp, fp_to_sint, fp_to_sint_sat>
];
defvar FloatTypes = [F16Type, BF16Type, F32Type, F64Type];

class Conversion<int opcode, NumberType to, NumberType from,
                 SDPatternOperator node, string summary>
    : FloatUnary<opcode, "cvt."#to.Name#"."#from.Name, to, from, node, summary>;

class ConversionName<NumberType to, NumberType from>
    : RecordName<"cvt."#to.Name#"."#from.Name>;

foreach F = !range(FloatTypes) in {
  defvar Float = FloatTypes[F];
  defvar Row = !mul(F, 4);

  foreach I = !range(IntegerTypes) in {
    defvar Int = IntegerTypes[I];
    def ConversionName<Float, Int>.Name
        : Conversion<!add(0x160, Row, I), Float, Int, Int.ToFloat,
                     Int.Name#" to "#Float.Name#", to nearest even.">;
    def ConversionName<Int, Float>.Name
        : Conversion<!add(0x170, Row, I), Int, Float, Int.FromFloat,
                     Float.Name#" to "#Int.Name#
                     ", toward zero. Saturates; NaN gives 0.">;
    def : Pat<(Int.Type (Int.Saturate Float.Source:$a, Int.Type)),
              (!cast<Instruction>(ConversionName<Int, Float>.Name)
                  Float.Source:$a)>;
  }

  foreach W = !range(FloatTypes) in {
    defvar Wide = FloatTypes[W];
    if !gt(Wide.Type.Size, Float.Type.Size) then {
      def ConversionName<Float, Wide>.Name
          : Conversion<!add(0x180, Row, W), Float, Wide, fpround,
                       Wide.Name#" to "#Float.Name#", to nearest even.">;
      def ConversionName<Wide, Float>.Name
          : Conversion<!add(0x190, Row, W), Wide, Float, fpextend,
                       Float.Name#" to "#Wide.Name#", exactly.">;
    }
  }
}
