//===-- MyGPUOperands.td - Operand kinds ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The printer, the encoder and the decoder call the methods named here. The
// parser and the instruction checker go by OperandType.
//
//===----------------------------------------------------------------------===//

class ClassID<RegisterClass registers> {
  string Name = "MyGPU::"#!cast<string>(registers)#"RegClassID";
}

/// A register that may be replaced by an immediate, a constant-bank reference
/// or, if `registers` has them, a uniform register. An instruction has room for
/// one such replacement.
class Source<RegisterClass registers, string type>
    : RegisterOperand<registers, "printSource"> {
  RegisterClass Registers = registers;
  let OperandNamespace = "MyGPU";
  let OperandType = "OPERAND_SOURCE_"#type;
  let EncoderMethod = "encodeSource";
  let DecoderMethod = "decodeSource<"#ClassID<registers>.Name#">";
}

def Src32 : Source<Any32, "B32">;
// The immediate is sign-extended.
def Src64 : Source<Any64, "B64">;
def USrc32 : Source<UReg32, "B32">;
def USrc64 : Source<UReg64, "B64">;

def F16Value : Source<Any32, "F16">;
def F32Value : Source<Any32, "F32">;
// The immediate is the high word, and the low word is zero.
def F64Value : Source<Any64, "F64">;

/// A source and its modifiers: absolute value first, then negation.
class FloatSource<ValueType type, Source value>
    : Operand<type>, ComplexPattern<type, 2, "selectFloatSource", [], [], -9> {
  let MIOperandInfo = (ops value, i8imm);
  // Both parts get this type.
  let OperandNamespace = value.OperandNamespace;
  let OperandType = value.OperandType;
  let PrintMethod = "printFloatSource";
  let EncoderMethod = "encodeFloatSource";
  let DecoderMethod = "decodeFloatSource<"#ClassID<value.Registers>.Name#">";
}

def F16Src : FloatSource<f16, F16Value>;
def F16x2Src : FloatSource<v2f16, F16Value>;
def BF16Src : FloatSource<bf16, F16Value>;
def F32Src : FloatSource<f32, F32Value>;
def F64Src : FloatSource<f64, F64Value>;

/// A register, a uniform register and a signed 24-bit offset, added.
class Address<ValueType type, RegisterClass base, RegisterClass uniform>
    : Operand<type>, ComplexPattern<type, 3, "selectAddress"> {
  let MIOperandInfo = (ops base, uniform, i32imm);
  let OperandType = "OPERAND_MEMORY";
  let PrintMethod = "printAddress";
  let EncoderMethod = "encodeAddress";
  let DecoderMethod =
      "decodeAddress<"#ClassID<base>.Name#", "#ClassID<uniform>.Name#">";
}

def Addr32 : Address<i32, Reg32, UReg32>;
def Addr64 : Address<i64, Reg64, UReg64>;

/// Bytes from the start of the instruction itself.
class CodeOffset<ValueType type> : Operand<type> {
  let OperandType = "OPERAND_PCREL";
  let PrintMethod = "printCodeOffset";
  let EncoderMethod = "encodeCodeOffset";
  let DecoderMethod = "decodeCodeOffset";
}

def BranchTarget : CodeOffset<OtherVT>;
def CallTarget : CodeOffset<i64>;

/// A number that has a field of its own, and so takes no source's place.
class Field<string type, string printer> : Operand<i32> {
  let OperandNamespace = "MyGPU";
  let OperandType = "OPERAND_"#type;
  let PrintMethod = printer;
}

def TruthTable : Field<"TRUTH_TABLE", "printTruthTable">;
def ShiftAmount : Field<"SHIFT_AMOUNT", "printOperand">;
def SpecialReg : Field<"SPECIAL_REGISTER", "printSpecialRegister">;

let EncoderMethod = "encodeGuard", DecoderMethod = "decodeGuard" in {
  /// A predicate, and whether it is negated.
  def Guard : PredicateOperand<OtherVT, (ops Pred, i1imm), (ops PT, (i1 0))>;
  /// The guard of a conditional branch, which a pattern must supply.
  def Condition : Operand<OtherVT> {
    let MIOperandInfo = Guard.MIOperandInfo;
  }
}

def Control : OperandWithDefaultOps<i32, (ops (i32 0))>;
