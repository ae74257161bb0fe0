//===-- MyGPULowerCalls.cpp - Arguments, calls and returns ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Arguments that registers have no room for go in an object of the caller's
/// frame, whose address the callee gets in the argument pointer. IR passes have
/// already turned byval and variadic arguments into pointers.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/CallingConvLower.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#include "MyGPUGenCallingConv.inc"

static constexpr Align ArgumentBlockAlign = Align::Constant<16>();

// The convention changes the type of nothing but an i1.
static SDValue toLocation(SDValue V, const CCValAssign &Place, const SDLoc &DL,
                          SelectionDAG &DAG) {
  return Place.isExtInLoc() ? DAG.getZExtOrTrunc(V, DL, Place.getLocVT()) : V;
}

static SDValue fromLocation(SDValue V, const CCValAssign &Place,
                            const SDLoc &DL, SelectionDAG &DAG) {
  return Place.isExtInLoc() ? DAG.getZExtOrTrunc(V, DL, Place.getValVT()) : V;
}

/// Only pointers are still in use; see MyGPUPrepareSelection.cpp.
static void readKernelArguments(ArrayRef<ISD::InputArg> Ins, const SDLoc &DL,
                                SelectionDAG &DAG,
                                SmallVectorImpl<SDValue> &Values) {
  const Function &F = DAG.getMachineFunction().getFunction();
  SmallVector<MyGPUArgument> Layout = layoutKernelArguments(F);
  for (const ISD::InputArg &In : Ins) {
    unsigned Index = In.getOrigArgIndex();
    Values.push_back(F.getArg(Index)->getType()->isPointerTy()
                         ? DAG.getNode(MyGPUISD::READ_BANK, DL, In.VT,
                                       DAG.getTargetConstant(
                                           Layout[Index].Offset, DL, MVT::i32))
                         : DAG.getUNDEF(In.VT));
  }
}

SDValue MyGPUTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID CC, bool IsVarArg,
    const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &DL,
    SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const {
  MachineFunction &MF = DAG.getMachineFunction();
  if (isKernel(MF.getFunction())) {
    readKernelArguments(Ins, DL, DAG, Values);
    return Chain;
  }

  MF.getInfo<MyGPUMachineFunctionInfo>()->ReturnAddress =
      MF.addLiveIn(ReturnAddress, &GPR32RegClass);
  auto ReadRegister = [&](MCRegister Reg, MVT VT) {
    return DAG.getCopyFromReg(Chain, DL, MF.addLiveIn(Reg, getRegClassFor(VT)),
                              VT);
  };

  SmallVector<CCValAssign, 16> Places;
  CCState(CC, IsVarArg, MF, Places, *DAG.getContext())
      .AnalyzeFormalArguments(Ins, CC_MyGPU);
  for (const CCValAssign &Place : Places) {
    SDValue V;
    if (Place.isRegLoc()) {
      V = ReadRegister(Place.getLocReg(), Place.getLocVT());
    } else {
      uint64_t Offset = Place.getLocMemOffset();
      V = DAG.getLoad(
          Place.getLocVT(), DL, Chain,
          DAG.getObjectPtrOffset(DL, ReadRegister(ArgumentPointer, MVT::i32),
                                 TypeSize::getFixed(Offset)),
          MachinePointerInfo(PrivateSpace, Offset), ArgumentBlockAlign);
    }
    Values.push_back(fromLocation(V, Place, DL, DAG));
  }
  return Chain;
}

/// The frame object for outgoing arguments, which all calls share.
static int getArgumentBlock(MachineFunction &MF, uint64_t Size) {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  std::optional<int> &Block =
      MF.getInfo<MyGPUMachineFunctionInfo>()->OutgoingArguments;
  if (!Block)
    Block = MFI.CreateStackObject(Size, ArgumentBlockAlign, false);
  MFI.setObjectSize(*Block,
                    std::max<uint64_t>(Size, MFI.getObjectSize(*Block)));
  return *Block;
}

using RegisterValues = SmallVector<std::pair<MCRegister, SDValue>, 16>;

/// Emits \p Opcode, a call or a return, with \p Registers filled just before.
static SDValue emitTransfer(unsigned Opcode, SDVTList Types, SDValue Chain,
                            SDValue Target, const RegisterValues &Registers,
                            SDValue Mask, const SDLoc &DL, SelectionDAG &DAG) {
  SDValue Glue;
  for (auto [Reg, V] : Registers) {
    Chain = DAG.getCopyToReg(Chain, DL, Reg, V, Glue);
    Glue = Chain.getValue(1);
  }
  SmallVector<SDValue, 16> Operands = {Chain, Target};
  for (auto [Reg, V] : Registers)
    Operands.push_back(DAG.getRegister(Reg, V.getValueType()));
  for (SDValue Optional : {Mask, Glue})
    if (Optional)
      Operands.push_back(Optional);
  return DAG.getNode(Opcode, DL, Types, Operands);
}

SDValue MyGPUTargetLowering::LowerCall(CallLoweringInfo &CLI,
                                       SmallVectorImpl<SDValue> &Values) const {
  CLI.IsTailCall = false;
  if (SDValue Chain = lowerBuiltin(CLI, Values))
    return Chain;

  SelectionDAG &DAG = CLI.DAG;
  MachineFunction &MF = DAG.getMachineFunction();
  const SDLoc &DL = CLI.DL;
  if (auto *Routine = dyn_cast<ExternalSymbolSDNode>(CLI.Callee)) {
    diagnose(DAG, DL,
             Twine("an operation needs the library routine '") +
                 Routine->getSymbol() + "', which this target lacks");
    for (const ISD::InputArg &In : CLI.Ins)
      Values.push_back(DAG.getUNDEF(In.VT));
    return CLI.Chain;
  }

  SmallVector<CCValAssign, 16> Places;
  CCState Arguments(CLI.CallConv, CLI.IsVarArg, MF, Places, *DAG.getContext());
  Arguments.AnalyzeCallOperands(CLI.Outs, CC_MyGPU);
  SDValue Start = DAG.getCALLSEQ_START(CLI.Chain, 0, 0, DL);

  RegisterValues Registers;
  SDValue Block;
  if (uint64_t Size = Arguments.getStackSize()) {
    Block = DAG.getFrameIndex(getArgumentBlock(MF, Size), MVT::i32);
    Registers.emplace_back(ArgumentPointer, Block);
  }
  SmallVector<SDValue, 8> Stores = {Start};
  for (auto [Place, Argument] : zip_equal(Places, CLI.OutVals)) {
    SDValue V = toLocation(Argument, Place, DL, DAG);
    if (Place.isRegLoc()) {
      Registers.emplace_back(Place.getLocReg(), V);
      continue;
    }
    uint64_t Offset = Place.getLocMemOffset();
    Stores.push_back(DAG.getStore(
        Start, DL, V,
        DAG.getObjectPtrOffset(DL, Block, TypeSize::getFixed(Offset)),
        MachinePointerInfo(PrivateSpace, Offset), ArgumentBlockAlign));
  }

  auto *Symbol = dyn_cast<GlobalAddressSDNode>(CLI.Callee);
  SDValue Target =
      Symbol && isa<Function>(Symbol->getGlobal()) && !Symbol->getOffset()
          ? DAG.getTargetGlobalAddress(Symbol->getGlobal(), DL, MVT::i64)
          : DAG.getZExtOrTrunc(CLI.Callee, DL, MVT::i32);
  SDValue Call = emitTransfer(
      MyGPUISD::CALL, DAG.getVTList(MVT::Other, MVT::Glue),
      DAG.getTokenFactor(DL, Stores), Target, Registers,
      DAG.getRegisterMask(
          ST.getRegisterInfo()->getCallPreservedMask(MF, CLI.CallConv)),
      DL, DAG);
  SDValue Chain = DAG.getCALLSEQ_END(Call, 0, 0, Call.getValue(1), DL);
  SDValue Glue = Chain.getValue(1);

  Places.clear();
  CCState(CLI.CallConv, CLI.IsVarArg, MF, Places, *DAG.getContext())
      .AnalyzeCallResult(CLI.Ins, RetCC_MyGPU);
  for (const CCValAssign &Place : Places) {
    SDValue V = DAG.getCopyFromReg(Chain, DL, Place.getLocReg(),
                                   Place.getLocVT(), Glue);
    Chain = V.getValue(1);
    Glue = V.getValue(2);
    Values.push_back(fromLocation(V, Place, DL, DAG));
  }
  return Chain;
}

bool MyGPUTargetLowering::CanLowerReturn(
    CallingConv::ID CC, MachineFunction &MF, bool IsVarArg,
    const SmallVectorImpl<ISD::OutputArg> &Outs, LLVMContext &Context,
    const Type *) const {
  SmallVector<CCValAssign, 16> Places;
  return CCState(CC, IsVarArg, MF, Places, Context)
      .CheckReturn(Outs, RetCC_MyGPU);
}

SDValue
MyGPUTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID CC,
                                 bool IsVarArg,
                                 const SmallVectorImpl<ISD::OutputArg> &Outs,
                                 const SmallVectorImpl<SDValue> &Values,
                                 const SDLoc &DL, SelectionDAG &DAG) const {
  MachineFunction &MF = DAG.getMachineFunction();
  if (isKernel(MF.getFunction()))
    return DAG.getNode(MyGPUISD::EXIT, DL, MVT::Other, Chain);

  SmallVector<CCValAssign, 16> Places;
  CCState(CC, IsVarArg, MF, Places, *DAG.getContext())
      .AnalyzeReturn(Outs, RetCC_MyGPU);
  RegisterValues Registers;
  for (auto [Place, V] : zip_equal(Places, Values))
    Registers.emplace_back(Place.getLocReg(), toLocation(V, Place, DL, DAG));
  SDValue Address = DAG.getCopyFromReg(
      DAG.getEntryNode(), DL,
      MF.getInfo<MyGPUMachineFunctionInfo>()->ReturnAddress, MVT::i32);
  // The allocator might choose a register that the epilogue restores.
  Registers.emplace_back(ReturnAddress, Address);
  return emitTransfer(MyGPUISD::RETURN, DAG.getVTList(MVT::Other), Chain,
                      DAG.getRegister(ReturnAddress, MVT::i32), Registers,
                      SDValue(), DL, DAG);
}
