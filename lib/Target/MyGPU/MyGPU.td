//===-- MyGPU.td - The MyGPU target ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "llvm/Target/Target.td"

include "MyGPUABI.td"
include "MyGPURegisterInfo.td"
include "MyGPUSchedule.td"
include "MyGPUProcessors.td"
include "MyGPUCallingConv.td"

include "MyGPUOperands.td"
include "MyGPUInstrFormats.td"
include "MyGPUInstrInteger.td"
include "MyGPUInstrFloat.td"
include "MyGPUInstrMemory.td"
include "MyGPUInstrControl.td"
include "MyGPUInstrWarp.td"
include "MyGPUInstrUniform.td"
include "MyGPUPseudos.td"
include "MyGPUPatterns.td"

defm : RemapAllTargetPseudoPointerOperands<GPR64>;

def MyGPUInstrInfo : InstrInfo {
  let guessInstructionProperties = false;
}

def MyGPU : Target {
  let InstructionSet = MyGPUInstrInfo;
  let AllowRegisterRenaming = true;
}
