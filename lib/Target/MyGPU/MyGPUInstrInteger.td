//===-- MyGPUInstrInteger.td - Integer instructions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arithmetic wraps. Opcodes 0x001-0x0ff.
//
//===----------------------------------------------------------------------===//

class IntUnary<int opcode, string mnemonic, InstrClass instrClass,
               SDPatternOperator node, string summary>
    : MyGPUInst<opcode, mnemonic, instrClass, (outs Reg32:$d), (ins Src32:$a),
                summary, [(set i32:$d, (node i32:$a))]>;

class IntBinary<int opcode, string mnemonic, InstrClass instrClass,
                SDPatternOperator node, string summary>
    : MyGPUInst<opcode, mnemonic, instrClass, (outs Reg32:$d),
                (ins Src32:$a, Src32:$b), summary,
                [(set i32:$d, (node i32:$a, i32:$b))]>;

class IntTernary<int opcode, string mnemonic, InstrClass instrClass,
                 SDPatternOperator node, string summary>
    : MyGPUInst<opcode, mnemonic, instrClass, (outs Reg32:$d),
                (ins Src32:$a, Src32:$b, Src32:$c), summary,
                [(set i32:$d, (node i32:$a, i32:$b, i32:$c))]>;

/// `op`, where folding it into its user leaves nothing behind.
class OneUse<SDNode op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b)> {
  let HasOneUse = true;
}

/// Any addition, an `or` of disjoint bits included.
def disjoint_or : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{
  return CurDAG->isADDLike(SDValue(N, 0));
}]>;
def sum : PatFrags<(ops node:$a, node:$b),
                   [(add node:$a, node:$b), (disjoint_or node:$a, node:$b)]>;

def add3 : PatFrag<(ops node:$a, node:$b, node:$c),
                   (add (OneUse<add> node:$a, node:$b), node:$c)>;
def mad : PatFrag<(ops node:$a, node:$b, node:$c),
                  (sum (OneUse<mul> node:$a, node:$b), node:$c)>;

// Moves and selection.

let isReMaterializable = true, isAsCheapAsAMove = true in
def MOV : MyGPUInst<0x001, "mov", ALUClass, (outs Reg32:$d), (ins Src32:$a),
                    "d = a.">;
def SEL : MyGPUInst<0x002, "sel", ALUClass, (outs Reg32:$d),
                    (ins Src32:$a, Src32:$b, Pred:$p), "d = p ? a : b.">;

// Addition.

let isCommutable = true in
def IADD : IntBinary<0x010, "iadd", ALUClass, add, "d = a + b.">;
def ISUB : IntBinary<0x011, "isub", ALUClass, sub, "d = a - b.">;
def IADD3 : IntTernary<0x012, "iadd3", ALUClass, add3, "d = a + b + c.">;
def LEA : MyGPUInst<0x013, "lea", ALUClass, (outs Reg32:$d),
    (ins Src32:$a, Src32:$b, ShiftAmount:$imm), "d = (a << imm) + b.",
    [(set i32:$d, (sum (shl i32:$a, (i32 imm:$imm)), i32:$b))]>;

multiclass WithCarry<int opcode, string mnemonic, string op, string carry> {
  defvar Sum = (outs Reg32:$d);
  defvar SumAndCarry = (outs Reg32:$d, Pred:$pd);
  defvar Out = "; pd = the "#carry#".";
  def _CO : MyGPUInst<opcode, mnemonic#".co", ALUClass, SumAndCarry,
                      (ins Src32:$a, Src32:$b), "d = a "#op#" b"#Out>;
  def _CI : MyGPUInst<!add(opcode, 1), mnemonic#".ci", ALUClass, Sum,
                      (ins Src32:$a, Src32:$b, Pred:$p),
                      "d = a "#op#" b "#op#" p.">;
  def _CIO : MyGPUInst<!add(opcode, 2), mnemonic#".cio", ALUClass, SumAndCarry,
                       (ins Src32:$a, Src32:$b, Pred:$p),
                       "d = a "#op#" b "#op#" p"#Out>;
}

defm IADD : WithCarry<0x014, "iadd", "+", "carry">;
defm ISUB : WithCarry<0x018, "isub", "-", "borrow">;

def IABS : IntUnary<0x01b, "iabs", ALUClass, abs, "d = |a|, signed.">;
let isCommutable = true in {
  def IMIN_S32 : IntBinary<0x01c, "imin.s32", ALUClass, smin, "Signed minimum.">;
  def IMAX_S32 : IntBinary<0x01d, "imax.s32", ALUClass, smax, "Signed maximum.">;
  def IMIN_U32 : IntBinary<0x01e, "imin.u32", ALUClass, umin,
                           "Unsigned minimum.">;
  def IMAX_U32 : IntBinary<0x01f, "imax.u32", ALUClass, umax,
                           "Unsigned maximum.">;
}

// Logic.

let isCommutable = true in {
  def AND : IntBinary<0x020, "and", ALUClass, and, "d = a & b.">;
  def OR : IntBinary<0x021, "or", ALUClass, or, "Bitwise or.">;
  def XOR : IntBinary<0x022, "xor", ALUClass, xor, "d = a ^ b.">;
}
def LOP3 : MyGPUInst<0x023, "lop3", ALUClass, (outs Reg32:$d),
    (ins Src32:$a, Src32:$b, Src32:$c, TruthTable:$imm),
    "Each bit of d is bit 4a + 2b + c of imm, for those bits of a, b and c.">;
let isReMaterializable = true in
def PLOP3 : MyGPUInst<0x024, "plop3", ALUClass, (outs Pred:$pd),
    (ins Pred:$a, Pred:$b, Pred:$c, TruthTable:$imm),
    "pd = bit 4a + 2b + c of imm.">;

// Shifts and bits.

def SHL : IntBinary<0x028, "shl", ALUClass, shl,
                    "d = a << b; 0 if b, unsigned, is above 31.">;
def SHR_U32 : IntBinary<0x029, "shr.u32", ALUClass, srl,
                        "d = a >> b; 0 if b, unsigned, is above 31.">;
def SHR_S32 : IntBinary<0x02a, "shr.s32", ALUClass, sra,
                        "d = a >> b, signed; b, unsigned, counts as 31 at most.">;
def SHF_L : IntTernary<0x02b, "shf.l", ALUClass, fshl,
                       "The high word of a:b << (c & 31), a being high.">;
def SHF_R : IntTernary<0x02c, "shf.r", ALUClass, fshr,
                       "The low word of a:b >> (c & 31), a being high.">;
def PRMT : IntTernary<0x02d, "prmt", ALUClass, null_frag,
    "Nibble i of c picks byte i of d: 0-3 from a, 4-7 from b; adding 8 gives "
    "that byte's sign in all eight bits.">,
    Builtin<"prmt", i32, [i32, i32, i32]>;
def POPC : IntUnary<0x030, "popc", SFUClass, ctpop, "The number of set bits.">;
def CLZ : IntUnary<0x031, "clz", SFUClass, ctlz,
                   "The number of leading zeros; 32 for 0.">;
def BREV : IntUnary<0x032, "brev", SFUClass, bitreverse,
                    "The bits of a, reversed.">;

// Multiplication.

let isCommutable = true in {
  def IMUL : IntBinary<0x040, "imul", FMAClass, mul, "d = a * b.">;
  def IMAD : IntTernary<0x041, "imad", FMAClass, mad, "d = a * b + c.">;
  def IMUL_HI_U32 : IntBinary<0x042, "imul.hi.u32", WideMultiplyClass, mulhu,
                              "The high word of a * b, unsigned.">;
  def IMUL_HI_S32 : IntBinary<0x043, "imul.hi.s32", WideMultiplyClass, mulhs,
                              "The high word of a * b, signed.">;
}

def SDTWideMultiplyAdd : SDTypeProfile<1, 3, [
  SDTCisVT<0, i64>, SDTCisVT<1, i32>, SDTCisVT<2, i32>, SDTCisVT<3, i64>]>;
def mad_wide_u : SDNode<"MyGPUISD::MAD_WIDE_U", SDTWideMultiplyAdd>;
def mad_wide_s : SDNode<"MyGPUISD::MAD_WIDE_S", SDTWideMultiplyAdd>;

class WideMultiplyAdd<int opcode, string type, SDNode node, string sign>
    : MyGPUInst<opcode, "imad.wide."#type, WideMultiplyClass, (outs Reg64:$d),
                (ins Src32:$a, Src32:$b, Src64:$c),
                "d = a * b + c in 64 bits, a and b being "#sign#".",
                [(set i64:$d, (node i32:$a, i32:$b, i64:$c))]> {
  let isCommutable = true;
}

def IMAD_WIDE_U32 : WideMultiplyAdd<0x044, "u32", mad_wide_u, "unsigned">;
def IMAD_WIDE_S32 : WideMultiplyAdd<0x045, "s32", mad_wide_s, "signed">;

defvar ByteTypes = ["u8", "s8"];
foreach A = !range(ByteTypes) in
foreach B = !range(ByteTypes) in {
  defvar TypeA = ByteTypes[A];
  defvar TypeB = ByteTypes[B];
  defvar Name = "dp4a."#TypeA#"."#TypeB;
  def RecordName<Name>.Name
      : IntTernary<!add(0x048, A, A, B), Name, FMAClass, null_frag,
                   "d = c + the dot product of a's four "#TypeA#
                   " with b's four "#TypeB#".">,
        Builtin<Name, i32, [i32, i32, i32]>;
}

// Comparison.

class IntCondition<string name, CondCode code_, string text,
                   string negates = "", string lowWord = name> {
  string Name = name;
  CondCode Code = code_;
  string Text = text;
  string Negates = negates;
  /// How the low words compare, when 64-bit values do so.
  string LowWord = lowWord;
}

defvar IntConditions = [
  IntCondition<"eq", SETEQ, "a == b">,
  IntCondition<"ne", SETNE, "a != b", "eq">,
  IntCondition<"lt.u32", SETULT, "a < b, unsigned">,
  IntCondition<"le.u32", SETULE, "a <= b, unsigned", "gt.u32">,
  IntCondition<"gt.u32", SETUGT, "a > b, unsigned">,
  IntCondition<"ge.u32", SETUGE, "a >= b, unsigned", "lt.u32">,
  IntCondition<"lt.s32", SETLT, "a < b, signed", "", "lt.u32">,
  IntCondition<"le.s32", SETLE, "a <= b, signed", "gt.s32", "le.u32">,
  IntCondition<"gt.s32", SETGT, "a > b, signed", "", "gt.u32">,
  IntCondition<"ge.s32", SETGE, "a >= b, signed", "lt.s32", "ge.u32">
];

foreach I = !range(IntConditions) in {
  defvar C = IntConditions[I];
  defvar Name = "isetp."#C.Name;
  def RecordName<Name>.Name
      : MyGPUInst<!add(0x060, I), Name, ALUClass, (outs Pred:$pd),
                  (ins Src32:$a, Src32:$b), "pd = "#C.Text#".",
                  [(set i1:$pd, (setcc i32:$a, i32:$b, C.Code))]>,
        Comparison<"isetp", C.Name, C.Negates>;
  def RecordName<Name#".x">.Name
      : MyGPUInst<!add(0x070, I), Name#".x", ALUClass, (outs Pred:$pd),
                  (ins Src32:$a, Src32:$b, Pred:$p),
                  "For high words: pd = p if a equals b, else "#C.Text#".">;
  def RecordName<Name#".and">.Name
      : MyGPUInst<!add(0x080, I), Name#".and", ALUClass, (outs Pred:$pd),
                  (ins Src32:$a, Src32:$b, Pred:$p),
                  "pd = p, and "#C.Text#".">,
        Comparison<"isetp", C.Name, "", isChained = true>;
}
