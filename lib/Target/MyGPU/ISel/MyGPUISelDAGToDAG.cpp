//===-- MyGPUISelDAGToDAG.cpp - Instruction selection ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects what patterns cannot say: instructions with two results, trees of
/// logic, tuples and addresses. Every source is a per-thread register at this
/// point; MyGPUFoldOperands puts constants in.
///
//===----------------------------------------------------------------------===//

#include "ISel/MyGPUShield.h"
#include "MyGPU.h"
#include "MyGPUSubtarget.h"
#include "MyGPUTargetMachine.h"
#include "llvm/CodeGen/SDPatternMatch.h"
#include "llvm/CodeGen/SelectionDAGISel.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-isel"

/// Selection leaves an input of inline assembly in a virtual register even if
/// it is tied to a named one. Only the two-address pass would mend that, and
/// the tuned pipeline has none.
static void nameTiedInputs(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (!MI.isInlineAsm())
        continue;
      for (MachineOperand &Use : MI.all_uses()) {
        unsigned Def;
        if (!MI.isRegTiedToDefOperand(Use.getOperandNo(), &Def) ||
            !MI.getOperand(Def).getReg().isPhysical())
          continue;
        BuildMI(MBB, MI, MI.getDebugLoc(),
                MF.getSubtarget().getInstrInfo()->get(TargetOpcode::COPY),
                MI.getOperand(Def).getReg())
            .addReg(Use.getReg());
        Use.setReg(MI.getOperand(Def).getReg());
      }
    }
  }
}

namespace {

class MyGPUDAGToDAGISel final : public SelectionDAGISel {
public:
  using SelectionDAGISel::SelectionDAGISel;

  bool runOnMachineFunction(MachineFunction &MF) override {
    Subtarget = &MF.getSubtarget<MyGPUSubtarget>();
    const bool Changed = SelectionDAGISel::runOnMachineFunction(MF);
    nameTiedInputs(MF);
    return Changed;
  }

private:
  const MyGPUSubtarget *Subtarget = nullptr;

  void PreprocessISelDAG() override { MyGPU::removeShields(*CurDAG); }
  bool hasBlockScope(const MemSDNode &Access) const {
    SyncScope::ID Scope = Access.getSyncScopeID();
    return Scope == SyncScope::SingleThread ||
           CurDAG->getContext()->getSyncScopeName(Scope) == "block";
  }
  void Select(SDNode *N) override;
  SDNode *selectByHand(SDNode *N);
  SDNode *selectAddOrSub64(SDNode *N);
  SDNode *selectLogicTree(SDNode *N);
  SDNode *selectByteField(SDNode *N);
  SDNode *selectExtract(SDNode *N);
  SDNode *selectPackedConstant(SDNode *N);
  SDNode *buildTuple(SDNode *N, ArrayRef<SDValue> Parts);
  SDNode *move(SDNode *N, SDValue Source);

  bool selectFloatSource(SDValue V, SDValue &Source, SDValue &Modifiers);
  bool selectAddress(SDValue V, SDValue &Base, SDValue &Uniform,
                     SDValue &Offset);

#include "MyGPUGenDAGISel.inc"
};

class MyGPUDAGToDAGISelLegacy final : public SelectionDAGISelLegacy {
public:
  static char ID;
  MyGPUDAGToDAGISelLegacy(MyGPUTargetMachine &TM, CodeGenOptLevel Level)
      : SelectionDAGISelLegacy(ID,
                               std::make_unique<MyGPUDAGToDAGISel>(TM, Level)) {
  }
};

/// Bitwise operations, each used once, over at most three inputs.
class LogicTree {
public:
  explicit LogicTree(SDNode *Root) {
    absorb(SDValue(Root, 0));
    while (absorbOneMore())
      ;
  }

  ArrayRef<SDValue> inputs() const { return Inputs; }
  unsigned size() const { return Nodes.size(); }
  uint8_t getTruthTable() const { return evaluate(Nodes.front()); }

private:
  SmallVector<SDValue, 4> Inputs, Nodes;

  void absorb(SDValue V) {
    erase(Inputs, V);
    Nodes.push_back(V);
    for (SDValue Operand : V->op_values())
      if (!isAllOnesConstant(Operand) && !is_contained(Inputs, Operand))
        Inputs.push_back(Operand);
  }

  bool absorbOneMore() {
    for (SDValue V : Inputs) {
      if (!ISD::isBitwiseLogicOp(V.getOpcode()) ||
          !(V.hasOneUse() || isBitwiseNot(V)))
        continue;
      LogicTree Larger = *this;
      Larger.absorb(V);
      if (Larger.Inputs.size() <= 3 && Larger.size() <= MaxNodes) {
        *this = std::move(Larger);
        return true;
      }
    }
    return false;
  }

  uint8_t evaluate(SDValue V) const {
    static constexpr uint8_t Tables[] = {TableA, TableB, TableC};
    if (const SDValue *Input = find(Inputs, V); Input != Inputs.end())
      return Tables[Input - Inputs.begin()];
    if (isAllOnesConstant(V))
      return UINT8_MAX;
    uint8_t X = evaluate(V.getOperand(0)), Y = evaluate(V.getOperand(1));
    if (V.getOpcode() == ISD::AND)
      return X & Y;
    return V.getOpcode() == ISD::OR ? X | Y : X ^ Y;
  }

  /// Bounds the search. No function of three bits needs more.
  static constexpr unsigned MaxNodes = 8;
};

} // namespace

char MyGPUDAGToDAGISelLegacy::ID;
char &llvm::MyGPUDAGToDAGISelLegacyID = MyGPUDAGToDAGISelLegacy::ID;
INITIALIZE_PASS(MyGPUDAGToDAGISelLegacy, DEBUG_TYPE,
                "MyGPU instruction selection", false, false)

FunctionPass *llvm::createMyGPUISelDag(MyGPUTargetMachine &TM,
                                       CodeGenOptLevel Level) {
  return new MyGPUDAGToDAGISelLegacy(TM, Level);
}

void MyGPUDAGToDAGISel::Select(SDNode *N) {
  if (N->isMachineOpcode()) {
    N->setNodeId(-1);
  } else if (N->getOpcode() == ISD::ARITH_FENCE) {
    // No machine pass combines floating-point operations.
    ReplaceUses(SDValue(N, 0), N->getOperand(0));
    CurDAG->RemoveDeadNode(N);
  } else if (SDNode *Selected = selectByHand(N)) {
    ReplaceNode(N, Selected);
  } else {
    SelectCode(N);
  }
}

SDNode *MyGPUDAGToDAGISel::selectByHand(SDNode *N) {
  if (SDNode *Sum = selectSum(*CurDAG, N))
    return Sum;
  switch (N->getOpcode()) {
  case ISD::ADD:
  case ISD::SUB:
    return N->getValueType(0) == MVT::i64 ? selectAddOrSub64(N) : nullptr;
  case ISD::AND:
  case ISD::OR:
  case ISD::XOR:
    return selectLogicTree(N);
  case ISD::SRL:
    return selectByteField(N);
  case ISD::BUILD_VECTOR:
    if (N->getValueType(0) == MVT::v2f16)
      return selectPackedConstant(N);
    return buildTuple(N, SmallVector<SDValue, 4>(N->op_values()));
  case ISD::EXTRACT_VECTOR_ELT:
    return selectExtract(N);
  case ISD::FrameIndex:
    return move(N, CurDAG->getTargetFrameIndex(
                       cast<FrameIndexSDNode>(N)->getIndex(), MVT::i32));
  default:
    return nullptr;
  }
}

SDNode *MyGPUDAGToDAGISel::move(SDNode *N, SDValue Source) {
  return createInstruction(*CurDAG, SDLoc(N), MOV, N->getVTList(), Source);
}

SDNode *MyGPUDAGToDAGISel::buildTuple(SDNode *N, ArrayRef<SDValue> Parts) {
  SDLoc DL(N);
  MVT VT = N->getSimpleValueType(0);
  unsigned Words = VT.getSizeInBits() / 32 / Parts.size();
  SmallVector<SDValue, 9> Operands = {CurDAG->getTargetConstant(
      TLI->getRegClassFor(VT)->getID(), DL, MVT::i32)};
  for (auto [I, Part] : enumerate(Parts))
    Operands.append(
        {Part, CurDAG->getTargetConstant(
                   MyGPURegisterInfo::getSubRegForWords(I * Words, Words), DL,
                   MVT::i32)});
  return CurDAG->getMachineNode(TargetOpcode::REG_SEQUENCE, DL, VT, Operands);
}

/// The second byte of a word, where the mask came before the shift.
SDNode *MyGPUDAGToDAGISel::selectByteField(SDNode *N) {
  using namespace SDPatternMatch;
  SDValue Word;
  if (!sd_match(N, m_Srl(m_OneUse(m_And(m_Value(Word), m_SpecificInt(0xff00))),
                         m_SpecificInt(8))))
    return nullptr;
  SDLoc DL(N);
  SDValue Selector(move(N, CurDAG->getTargetConstant(0x4441, DL, MVT::i32)), 0);
  return createInstruction(*CurDAG, DL, PRMT, N->getVTList(),
                           {Word, CurDAG->getRegister(RZ, MVT::i32), Selector});
}

SDNode *MyGPUDAGToDAGISel::selectExtract(SDNode *N) {
  EVT VT = N->getValueType(0);
  unsigned Words = VT.getSizeInBits() / 32;
  if (!Words)
    return nullptr;
  unsigned SubReg = MyGPURegisterInfo::getSubRegForWords(
      N->getConstantOperandVal(1) * Words, Words);
  return CurDAG->getTargetExtractSubreg(SubReg, SDLoc(N), VT, N->getOperand(0))
      .getNode();
}

SDNode *MyGPUDAGToDAGISel::selectPackedConstant(SDNode *N) {
  SmallVector<APInt, 1> Bits;
  BitVector Undefined;
  if (!cast<BuildVectorSDNode>(N)->getConstantRawBits(/*IsLittleEndian=*/true,
                                                      32, Bits, Undefined))
    return nullptr;
  return move(N, CurDAG->getTargetConstant(Bits.front(), SDLoc(N), MVT::i32));
}

SDNode *MyGPUDAGToDAGISel::selectAddOrSub64(SDNode *N) {
  SDLoc DL(N);
  auto Word = [&](unsigned Operand, unsigned SubReg) {
    return CurDAG->getTargetExtractSubreg(SubReg, DL, MVT::i32,
                                          N->getOperand(Operand));
  };
  bool IsAdd = N->getOpcode() == ISD::ADD;
  SDNode *Low = createInstruction(*CurDAG, DL, IsAdd ? IADD_CO : ISUB_CO,
                                  CurDAG->getVTList(MVT::i32, MVT::i1),
                                  {Word(0, sub0), Word(1, sub0)});
  SDNode *High = createInstruction(
      *CurDAG, DL, IsAdd ? IADD_CI : ISUB_CI, CurDAG->getVTList(MVT::i32),
      {Word(0, sub1), Word(1, sub1), SDValue(Low, 1)});
  return buildTuple(N, {SDValue(Low, 0), SDValue(High, 0)});
}

SDNode *MyGPUDAGToDAGISel::selectLogicTree(SDNode *N) {
  LogicTree Tree(N);
  bool IsPredicate = N->getValueType(0) == MVT::i1;
  if (!IsPredicate && Tree.size() == 1)
    return nullptr;
  SDLoc DL(N);
  SmallVector<SDValue, 4> Sources(Tree.inputs());
  Sources.resize(
      3, CurDAG->getRegister(IsPredicate ? PT : RZ, N->getValueType(0)));
  Sources.push_back(
      CurDAG->getTargetConstant(Tree.getTruthTable(), DL, MVT::i32));
  return createInstruction(*CurDAG, DL, IsPredicate ? PLOP3 : LOP3,
                           N->getVTList(), Sources);
}

bool MyGPUDAGToDAGISel::selectFloatSource(SDValue V, SDValue &Source,
                                          SDValue &Modifiers) {
  Source = V;
  Modifiers =
      CurDAG->getTargetConstant(peelModifiers(Source), SDLoc(V), MVT::i8);
  return true;
}

bool MyGPUDAGToDAGISel::selectAddress(SDValue V, SDValue &Base,
                                      SDValue &Uniform, SDValue &Offset) {
  bool IsWide = V.getValueType() == MVT::i64;
  // A frame object's own offset is added later, and must fit too.
  auto Fits = [](int64_t Bytes) { return isInt<AddressOffsetBits - 1>(Bytes); };

  int64_t Bytes = 0;
  Base = V;
  while (CurDAG->isBaseWithConstantOffset(Base)) {
    int64_t More = cast<ConstantSDNode>(Base.getOperand(1))->getSExtValue();
    if (!Fits(More) || !Fits(Bytes + More))
      break;
    Bytes += More;
    Base = Base.getOperand(0);
  }
  if (auto *C = dyn_cast<ConstantSDNode>(Base);
      C && !IsWide && Fits(Bytes + C->getSExtValue())) {
    Bytes += C->getSExtValue();
    Base = CurDAG->getRegister(RZ, MVT::i32);
  } else if (auto *FI = dyn_cast<FrameIndexSDNode>(Base)) {
    Base = CurDAG->getTargetFrameIndex(FI->getIndex(), MVT::i32);
  }
  Uniform = CurDAG->getRegister(IsWide ? URZ_64 : URZ, V.getValueType());
  Offset = CurDAG->getSignedTargetConstant(Bytes, SDLoc(V), MVT::i32);
  return true;
}
