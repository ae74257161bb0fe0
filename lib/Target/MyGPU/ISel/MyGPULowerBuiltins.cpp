//===-- MyGPULowerBuiltins.cpp - Calls to llvm.mygpu.* --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A plugin has no intrinsic IDs, so a built-in arrives as a call. Each is one
/// instruction, and its record says which.
///
//===----------------------------------------------------------------------===//

#include "MyGPUBuiltins.h"
#include "MyGPUSubtarget.h"

using namespace llvm;
using namespace llvm::MyGPU;

SDValue
MyGPUTargetLowering::lowerBuiltin(CallLoweringInfo &CLI,
                                  SmallVectorImpl<SDValue> &Values) const {
  const BuiltinInfo *Info = CLI.CB ? getCalledBuiltin(*CLI.CB) : nullptr;
  if (!Info)
    return SDValue();
  SelectionDAG &DAG = CLI.DAG;
  const SDLoc &DL = CLI.DL;
  const MCInstrDesc &Desc = ST.getInstrInfo()->get(Info->Opcode);

  SmallVector<EVT, 2> Types;
  if (Info->ResultType != MVT::isVoid)
    Types.push_back(Info->ResultType);
  if (!hasInstruction(ST.getProcessor(), Desc)) {
    diagnose(DAG, DL,
             "'" + Info->Name + "' is not available on " + ST.getCPU());
    for (EVT VT : Types)
      Values.push_back(DAG.getUNDEF(VT));
    return CLI.Chain;
  }

  SmallVector<SDValue, 8> Sources;
  if (Info->FixedOperand)
    Sources.push_back(DAG.getTargetConstant(*Info->FixedOperand, DL, MVT::i32));
  for (SDValue Argument : CLI.OutVals) {
    bool Modifiable =
        hasModifiers(Desc.operands()[Desc.getNumDefs() + Sources.size()]);
    unsigned Modifiers = Modifiable ? peelModifiers(Argument) : 0;
    Sources.push_back(Argument);
    if (Modifiable)
      Sources.push_back(DAG.getTargetConstant(Modifiers, DL, MVT::i8));
  }

  bool IsOrdered = Desc.hasUnmodeledSideEffects();
  if (IsOrdered)
    Types.push_back(MVT::Other);
  SDNode *Node = createInstruction(DAG, DL, Info->Opcode, DAG.getVTList(Types),
                                   Sources, IsOrdered ? CLI.Chain : SDValue());
  if (Info->ResultType != MVT::isVoid)
    Values.push_back(SDValue(Node, 0));
  return IsOrdered ? SDValue(Node, Types.size() - 1) : CLI.Chain;
}
