//===-- MyGPUInstrControl.td - Control flow and reconvergence -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Opcodes 0x400-0x43f.
//
//===----------------------------------------------------------------------===//

class ControlInst<int opcode, string mnemonic, dag outs, dag sources,
                  string summary, DAGOperand guardKind = Guard>
    : MyGPUInst<opcode, mnemonic, BranchClass, outs, sources, summary, [],
                guardKind>;

def NOP : ControlInst<0x400, "nop", (outs), (ins),
                      "Does nothing but what its control code says.">;

/// An instruction that leaves its block, and its guarded twin. They encode
/// alike, but LLVM must know that the second can fall through.
multiclass Leave<int opcode, string mnemonic, dag sources, string summary> {
  let isTerminator = true in {
    let isBarrier = true in
    def "" : ControlInst<opcode, mnemonic, (outs), sources, summary>;
    let isCodeGenOnly = true in
    def _IF : ControlInst<opcode, mnemonic, (outs), sources, summary, Condition>;
  }
}

let isBranch = true in
defm BRA : Leave<0x401, "bra", (ins BranchTarget:$target), "Goes to target.">;

let isReturn = true, hasSideEffects = true in
defm EXIT : Leave<0x402, "exit", (ins), "Retires the lanes.">;

let hasSideEffects = true, isTrap = true in
def TRAP : ControlInst<0x403, "trap", (outs), (ins),
                       "Ends the launch with a fault.">;

let isCall = true, hasSideEffects = true in {
  def CALL : ControlInst<0x404, "call", (outs Reg32:$d), (ins CallTarget:$target),
                         "d = the next instruction's address; goes to target.">;
  def CALL_INDIRECT : ControlInst<0x405, "call.indirect", (outs Reg32:$d),
      (ins Reg32:$a), "d = the next instruction's address; goes to address a.">;
}

let isTerminator = true, isBarrier = true, isReturn = true in
def RET : ControlInst<0x406, "ret", (outs), (ins Reg32:$a), "Goes to address a.">;

let isConvergent = true, isNotDuplicable = true, hasSideEffects = true in {
  let Requires = WithBarriers in {
    def BSSY : ControlInst<0x410, "bssy", (outs Barrier:$d), (ins),
                           "d = the mask of the running lanes.">;
    let WaitsForLanes = true in
    def BSYNC : ControlInst<0x411, "bsync", (outs), (ins Barrier:$a),
        "Waits until each lane in a has exited or waits here with the same "
        "mask.">;
  }

  let Requires = WithMaskStack in {
    def MASK_PUSH : ControlInst<0x418, "mask.push", (outs), (ins),
                                "Opens a region for the running lanes.">;
    def MASK_POP : ControlInst<0x419, "mask.pop", (outs), (ins),
        "Starts lanes that wait in the innermost region. If there are none, "
        "closes it, and goes on with all that entered and have not exited.">;
  }
}

let Requires = WithBarriers in {
  def BMOV_GET : MyGPUInst<0x412, "bmov.get", ALUClass, (outs Reg32:$d),
                           (ins Barrier:$a), "d = the barrier register a.">;
  def BMOV_SET : MyGPUInst<0x413, "bmov.set", ALUClass, (outs Barrier:$d),
                           (ins Reg32:$a), "The barrier register d = a.">;
  def BMOV : MyGPUInst<0x414, "bmov", ALUClass, (outs Barrier:$d),
                       (ins Barrier:$a),
                       "Copies one barrier register to another.">;
}
