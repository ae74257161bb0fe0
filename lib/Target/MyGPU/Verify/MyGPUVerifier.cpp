//===-- MyGPUVerifier.cpp - What the verifiers share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUVerifier.h"
#include "MCTargetDesc/MyGPUInstPrinter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;

static cl::opt<cl::boolOrDefault>
    Verify("mygpu-verify",
           cl::desc("Check the values, the convergence and the control codes "
                    "of the finished code"));

bool MyGPU::shouldVerify() {
  if (Verify != cl::BOU_UNSET)
    return Verify == cl::BOU_TRUE;
  if (sys::Process::GetEnv("MYGPU_VERIFY") == "1")
    return true;
  // LLVM keeps this option to itself.
  const auto *Generic = static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions().lookup("verify-machineinstrs"));
  return Generic && *Generic == cl::BOU_TRUE;
}

std::string MyGPU::getRegisterName(MCRegister Reg) {
  return MyGPUInstPrinter::getRegisterName(Reg);
}

const MachineBasicBlock *MyGPU::getBlockBelow(const MachineBasicBlock &MBB) {
  auto Last = MBB.getLastNonDebugInstr();
  if (Last != MBB.end() && Last->isBarrier())
    return nullptr;
  const MachineBasicBlock *Below = MBB.getNextNode();
  return Below && MBB.isSuccessor(Below) ? Below : nullptr;
}

static void printPlace(raw_ostream &OS, const MachineInstr &MI) {
  const MachineBasicBlock &MBB = *MI.getParent();
  OS << "bb." << MBB.getNumber() << '+'
     << std::distance(MBB.instr_begin(), MI.getIterator()) << ": ";
  std::string Text;
  raw_string_ostream TextOS(Text);
  MI.print(TextOS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  // A call's register mask alone would fill the screen.
  OS << StringRef(Text).split(", <regmask").first.split(", mmra").first;
}

void MyGPUVerifier::report(const Twine &Problem, const MachineInstr *From,
                           const MachineInstr &At) {
  if (std::exchange(HasFailed, true))
    return;
  const Function &F = At.getMF()->getFunction();
  std::string Message;
  raw_string_ostream OS(Message);
  OS << getPassName() << ": in function '" << F.getName() << "': " << Problem
     << "\n  from ";
  if (From)
    printPlace(OS, *From);
  else
    OS << "the function's entry";
  OS << "\n  at   ";
  printPlace(OS, At);
  F.getContext().diagnose(DiagnosticInfoGeneric(Message));
}

bool MyGPUVerifier::run(MachineFunction &MF) {
  HasFailed = false;
  // The allocator has said why it failed, and has left code that means nothing.
  if (!MF.getProperties().hasFailedRegAlloc())
    verify(MF);
  return false;
}
