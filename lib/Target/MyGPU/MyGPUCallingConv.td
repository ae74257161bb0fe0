//===-- MyGPUCallingConv.td - The calling convention ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call needs nothing above r15, so that it works under any register cap.
// r0-r11 carry arguments and results. r12 is scratch, r13 the frame pointer,
// r14 the return address and r15 the stack pointer.
//
//===----------------------------------------------------------------------===//

class Registers<int end, int step = 1, string suffix = ""> {
  list<Register> List =
      !foreach(I, !range(0, end, step), !cast<Register>("R"#I#suffix));
}

def RetCC_MyGPU : CallingConv<[
  CCIfType<[i1], CCPromoteToType<i32>>,
  CCIfType<Types32, CCAssignToReg<Registers<12>.List>>,
  CCIfType<Types64, CCAssignToReg<Registers<12, 2, "_64">.List>>,
  CCIfType<Types128, CCAssignToReg<Registers<12, 4, "_128">.List>>
]>;

def CC_MyGPU : CallingConv<[
  CCDelegateTo<RetCC_MyGPU>,
  CCIfType<[i1], CCPromoteToType<i32>>,
  CCIfType<Types32, CCAssignToStack<4, 4>>,
  CCIfType<Types64, CCAssignToStack<8, 8>>,
  CCIfType<Types128, CCAssignToStack<16, 16>>
]>;

// From r16 up, runs of eight alternate between callee-saved and caller-saved,
// so that every register budget has some of each.
def CSR_MyGPU : CalleeSavedRegs<!con((add R13), !dag(add,
    !foreach(I, !filter(I, !range(16, 255), !eq(!and(I, 8), 0)),
             !cast<Register>("R"#I)), ?))>;
