//===-- MyGPUPseudos.td - Pseudo-instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Two moves. Kept as one until registers are known, to be rematerialized whole.
let isReMaterializable = true, isAsCheapAsAMove = true in
def MOV64 : MyGPUPseudo<(outs GPR64:$d), (ins i64imm:$a)>;

// These read the constant bank at an offset.
let isReMaterializable = true in {
  def READ_BANK32 : MyGPUPseudo<(outs GPR32:$d), (ins i32imm:$a)>;
  def READ_BANK64 : MyGPUPseudo<(outs GPR64:$d), (ins i32imm:$a)>;
}

class LaunchBuiltin<string name, LaunchWord word>
    : Builtin<name, word.Type, [],
              !cast<Instruction>("READ_BANK"#word.Type.Size)> {
  let FixedOperand = word.Value;
  string Summary = word.Summary;
}

def : LaunchBuiltin<"work.dim", WorkDim>;
foreach Axis = Axes in {
  defvar Suffix = !toupper(Axis);
  def : LaunchBuiltin<"block.size."#Axis, !cast<LaunchWord>("BlockSize"#Suffix)>;
  def : LaunchBuiltin<"grid.size."#Axis, !cast<LaunchWord>("GridSize"#Suffix)>;
  def : LaunchBuiltin<"global.offset."#Axis,
                      !cast<LaunchWord>("GlobalOffset"#Suffix)>;
}
