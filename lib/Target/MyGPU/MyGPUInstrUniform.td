//===-- MyGPUInstrUniform.td - The uniform datapath -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These run once for the warp, and may do so only while all its live lanes
// run together. Their guard must be pt. Opcodes 0x500-0x5ff.
//
//===----------------------------------------------------------------------===//

/// `base` on uniform registers, with the same operands and meaning.
class UniformVersion<MyGPUInst base>
    : MyGPUInst<!add(0x500, base.Opcode), "u"#base.Mnemonic, UniformClass,
                !foreach(Op, base.OutOperandList,
                         !subst(Reg32, UReg32, !subst(Reg64, UReg64, Op))),
                !foreach(Op, base.Sources,
                         !subst(Src32, USrc32, !subst(Src64, USrc64, Op))),
                "As "#base.Mnemonic#", once for the warp."> {
  let PerThread = base;
  let IsUniform = true;
}

def getUniformOpcode : InstrMapping {
  let FilterClass = "MyGPUInst";
  let RowFields = ["PerThread"];
  let ColFields = ["IsUniform"];
  let KeyCol = ["0"];
  let ValueCols = [["1"]];
}

let Predicates = [HasUniformDatapath] in {
  foreach Base = [MOV, IADD, ISUB, IADD3, LEA, IMIN_S32, IMAX_S32, IMIN_U32,
                  IMAX_U32, AND, OR, XOR, LOP3, SHL, SHR_U32, SHR_S32, SHF_L,
                  SHF_R, PRMT, IMUL, IMAD, IMAD_WIDE_U32, IMAD_WIDE_S32] in
    def U#Base : UniformVersion<Base>;

  let isConvergent = true in
  def R2UR : MyGPUInst<0x5f0, "r2ur", UniformClass, (outs UReg32:$d),
                       (ins Reg32:$a), "d = a of the first running lane.">;
}
