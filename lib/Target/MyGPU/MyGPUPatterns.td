//===-- MyGPUPatterns.td - Selection patterns -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What takes more than one instruction, or one instruction put to a second
// use. An instruction's own pattern is in its record.
//
//===----------------------------------------------------------------------===//

def : Pat<(i32 imm:$value), (MOV imm:$value)>;
