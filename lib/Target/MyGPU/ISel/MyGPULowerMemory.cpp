//===-- MyGPULowerMemory.cpp - Loads and stores ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An access is 1 to 16 bytes and naturally aligned. Only words extend or
/// truncate.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUISelLowering.h"

using namespace llvm;
using MyGPU::WordBuilder;

void MyGPUTargetLowering::setMemoryActions() {
  static constexpr unsigned Extensions[] = {ISD::EXTLOAD, ISD::ZEXTLOAD,
                                            ISD::SEXTLOAD};
  for (MVT VT : MVT::all_valuetypes()) {
    if (!isTypeLegal(VT))
      continue;
    for (MVT MemoryVT : MVT::all_valuetypes()) {
      bool Exists =
          VT == MVT::i32 && (MemoryVT == MVT::i8 || MemoryVT == MVT::i16);
      setLoadExtAction(Extensions, VT, MemoryVT, Exists ? Legal : Expand);
      setTruncStoreAction(VT, MemoryVT, Exists ? Legal : Expand);
    }
    if (VT.isVector())
      setOperationAction({ISD::LOAD, ISD::STORE}, VT, Custom);
    else if (VT.isInteger())
      setLoadExtAction(Extensions, VT, MVT::i1, Promote);
  }
  setOperationAction({ISD::LOAD, ISD::STORE}, MVT::i1, Custom);
  setTargetDAGCombine({ISD::LOAD, ISD::STORE});

  // There is no library to call. IR passes have turned long ones into loops.
  MaxStoresPerMemcpy = MaxStoresPerMemcpyOptSize = ~0U;
  MaxStoresPerMemmove = MaxStoresPerMemmoveOptSize = ~0U;
  MaxStoresPerMemset = MaxStoresPerMemsetOptSize = ~0U;
}

bool MyGPUTargetLowering::isLegalAddressingMode(const DataLayout &,
                                                const AddrMode &AM, Type *,
                                                unsigned AddrSpace,
                                                Instruction *) const {
  // The address of a shared variable is a small constant.
  if (AM.BaseGV && AddrSpace != MyGPU::SharedSpace)
    return false;
  return isInt<24>(AM.BaseOffs) && !AM.ScalableOffset &&
         (AM.Scale == 0 || (AM.Scale == 1 && !AM.HasBaseReg));
}

EVT MyGPUTargetLowering::getOptimalMemOpType(LLVMContext &, const MemOp &Op,
                                             const AttributeList &) const {
  for (MVT VT : {MVT::v4i32, MVT::v2i32, MVT::i32, MVT::i16})
    if (Op.size() >= VT.getStoreSize() &&
        Op.isAligned(Align(VT.getStoreSize())))
      return VT;
  return MVT::i8;
}

bool MyGPUTargetLowering::isLoadBitCastBeneficial(
    EVT LoadVT, EVT CastVT, const SelectionDAG &DAG,
    const MachineMemOperand &MMO) const {
  return isTypeLegal(CastVT) &&
         TargetLowering::isLoadBitCastBeneficial(LoadVT, CastVT, DAG, MMO);
}

bool MyGPUTargetLowering::shouldReduceLoadWidth(SDNode *Load, ISD::LoadExtType,
                                                EVT,
                                                std::optional<unsigned>) const {
  return Load->hasNUsesOfValue(1, 0);
}

/// The type of words as which to move \p VT, if it is a vector of less than
/// words, and would otherwise be split into one access for each element.
static std::optional<EVT> getPackedType(const MemSDNode *Access, EVT VT,
                                        LLVMContext &Context) {
  if (!VT.isVector() || VT == MVT::v2f16 || VT != Access->getMemoryVT() ||
      !is_contained({8U, 16U}, VT.getScalarSizeInBits()))
    return std::nullopt;
  unsigned Bits = VT.getSizeInBits();
  if (Bits == 8 || !isPowerOf2_32(Bits) ||
      Access->getAlign() < std::min(Bits / 8, 4U))
    return std::nullopt;
  return Bits <= 32 ? EVT::getIntegerVT(Context, Bits)
                    : EVT::getVectorVT(Context, MVT::i32, Bits / 32);
}

/// A load from a fixed place in the constant bank needs no access at all: it
/// is an operand.
static SDValue readBank(const WordBuilder &B, LoadSDNode *Load) {
  auto *Address = dyn_cast<ConstantSDNode>(Load->getBasePtr());
  EVT VT = Load->getValueType(0);
  unsigned Size = Load->getMemoryVT().getStoreSize();
  if (!Address || Address->getZExtValue() % Size != 0 ||
      Address->getZExtValue() >=
          MyGPU::FirstArgumentOffset + MyGPU::MaxArgumentBytes)
    return SDValue();
  uint64_t Offset = Address->getZExtValue();
  auto Read = [&](MVT Type, uint64_t At) {
    return B.DAG.getNode(MyGPUISD::READ_BANK, B.DL, Type,
                         B.DAG.getTargetConstant(At, B.DL, MVT::i32));
  };

  if (Size == 16)
    return B.DAG.getBitcast(VT,
                            B.DAG.getBuildVector(MVT::v2i64, B.DL,
                                                 {Read(MVT::i64, Offset),
                                                  Read(MVT::i64, Offset + 8)}));
  if (Size >= 4)
    return B.DAG.getBitcast(VT, Read(MVT::getIntegerVT(Size * 8), Offset));

  SDValue Word = B.op(ISD::SRL, Read(MVT::i32, alignDown(Offset, 4)),
                      B.word(Offset % 4 * 8));
  if (VT.isFloatingPoint())
    return B.DAG.getNode(MyGPUISD::REINTERPRET, B.DL, VT, Word);
  if (Load->getExtensionType() == ISD::SEXTLOAD)
    return B.op(ISD::SIGN_EXTEND_INREG, Word,
                B.DAG.getValueType(Load->getMemoryVT()));
  return B.DAG.getZeroExtendInReg(Word, B.DL, Load->getMemoryVT());
}

/// Pointers into the constant bank, and to the legalizer's temporaries, are as
/// wide as generic ones. The instructions take one word.
static SDValue narrowAddress(LSBaseSDNode *Access, SelectionDAG &DAG) {
  SDValue Address = Access->getBasePtr();
  if (Address.getValueType() == MVT::i32 ||
      !is_contained({MyGPU::BankSpace, MyGPU::PrivateSpace},
                    Access->getAddressSpace()))
    return SDValue();
  SDLoc DL(Access);
  Address = DAG.getNode(ISD::TRUNCATE, DL, MVT::i32, Address);
  if (auto *Store = dyn_cast<StoreSDNode>(Access))
    return DAG.getTruncStore(Store->getChain(), DL, Store->getValue(), Address,
                             Store->getMemoryVT(), Store->getMemOperand());
  auto *Load = cast<LoadSDNode>(Access);
  return DAG.getExtLoad(Load->getExtensionType(), DL, Load->getValueType(0),
                        Load->getChain(), Address, Load->getMemoryVT(),
                        Load->getMemOperand());
}

SDValue MyGPUTargetLowering::combineLoad(LoadSDNode *Load,
                                         DAGCombinerInfo &DCI) const {
  SelectionDAG &DAG = DCI.DAG;
  WordBuilder B(DAG, SDValue(Load, 0));
  EVT VT = Load->getValueType(0);

  if (std::optional<EVT> Packed = getPackedType(Load, VT, *DAG.getContext());
      Packed && DCI.isBeforeLegalize()) {
    SDValue Words = DAG.getLoad(*Packed, B.DL, Load->getChain(),
                                Load->getBasePtr(), Load->getMemOperand());
    return DCI.CombineTo(Load, DAG.getBitcast(VT, Words), Words.getValue(1));
  }

  if (!DCI.isAfterLegalizeDAG())
    return SDValue();
  if (Load->getAddressSpace() == MyGPU::BankSpace)
    if (SDValue Value = readBank(B, Load))
      return DCI.CombineTo(Load, Value, Load->getChain());
  return narrowAddress(Load, DAG);
}

SDValue MyGPUTargetLowering::combineStore(StoreSDNode *Store,
                                          DAGCombinerInfo &DCI) const {
  SelectionDAG &DAG = DCI.DAG;
  if (DCI.isAfterLegalizeDAG())
    return narrowAddress(Store, DAG);
  SDValue Value = Store->getValue();
  std::optional<EVT> Packed =
      getPackedType(Store, Value.getValueType(), *DAG.getContext());
  if (!Packed || !DCI.isBeforeLegalize())
    return SDValue();
  return DAG.getStore(Store->getChain(), SDLoc(Store),
                      DAG.getBitcast(*Packed, Value), Store->getBasePtr(),
                      Store->getMemOperand());
}

namespace {
/// One of the two halves of a vector access that is not aligned enough.
struct HalfAccess {
  HalfAccess(const WordBuilder &B, const MemSDNode *Whole, unsigned Index) {
    EVT WholeVT = Whole->getMemoryVT();
    unsigned Count = WholeVT.getVectorNumElements() / 2;
    VT = Count == 1 ? WholeVT.getScalarType()
                    : WholeVT.getHalfNumVectorElementsVT(*B.DAG.getContext());
    First = Index * Count;
    unsigned Size = VT.getStoreSize();
    Address = B.DAG.getObjectPtrOffset(B.DL, Whole->getBasePtr(),
                                       TypeSize::getFixed(Index * Size));
    MMO = B.DAG.getMachineFunction().getMachineMemOperand(
        Whole->getMemOperand(), Index * Size, Size);
  }

  EVT VT;
  unsigned First;
  SDValue Address;
  MachineMemOperand *MMO;
};
} // namespace

static SDValue splitLoad(const WordBuilder &B, LoadSDNode *Load) {
  SmallVector<SDValue, 2> Values, Chains;
  for (unsigned I : {0, 1}) {
    HalfAccess Half(B, Load, I);
    Values.push_back(
        B.DAG.getLoad(Half.VT, B.DL, Load->getChain(), Half.Address, Half.MMO));
    Chains.push_back(Values.back().getValue(1));
  }
  unsigned Join = Values.front().getValueType().isVector() ? ISD::CONCAT_VECTORS
                                                           : ISD::BUILD_VECTOR;
  return B.DAG.getMergeValues(
      {B.DAG.getNode(Join, B.DL, Load->getValueType(0), Values),
       B.DAG.getTokenFactor(B.DL, Chains)},
      B.DL);
}

static SDValue splitStore(const WordBuilder &B, StoreSDNode *Store) {
  SmallVector<SDValue, 2> Chains;
  for (unsigned I : {0, 1}) {
    HalfAccess Half(B, Store, I);
    SDValue Value = B.DAG.getNode(
        Half.VT.isVector() ? ISD::EXTRACT_SUBVECTOR : ISD::EXTRACT_VECTOR_ELT,
        B.DL, Half.VT, Store->getValue(), B.word(Half.First));
    Chains.push_back(
        B.DAG.getStore(Store->getChain(), B.DL, Value, Half.Address, Half.MMO));
  }
  return B.DAG.getTokenFactor(B.DL, Chains);
}

SDValue MyGPUTargetLowering::lowerMemory(SDValue Op, SelectionDAG &DAG) const {
  auto *Access = dyn_cast<LSBaseSDNode>(Op);
  if (!Access)
    return SDValue();
  WordBuilder B(DAG, Op);
  auto *Store = dyn_cast<StoreSDNode>(Access);
  EVT VT = Access->getMemoryVT();

  if (VT.isVector()) {
    if (Access->getAlign() >= VT.getStoreSize() || !isTypeLegal(VT))
      return SDValue();
    return Store ? splitStore(B, Store)
                 : splitLoad(B, cast<LoadSDNode>(Access));
  }

  // An i1 takes a byte.
  if (Store)
    return DAG.getTruncStore(
        Store->getChain(), B.DL, B.op(ISD::ZERO_EXTEND, Store->getValue()),
        Store->getBasePtr(), Store->getPointerInfo(), MVT::i8,
        Store->getBaseAlign(), Store->getMemOperand()->getFlags());
  SDValue Byte = DAG.getExtLoad(
      ISD::ZEXTLOAD, B.DL, MVT::i32, Access->getChain(), Access->getBasePtr(),
      Access->getPointerInfo(), MVT::i8, Access->getBaseAlign(),
      Access->getMemOperand()->getFlags());
  return DAG.getMergeValues(
      {DAG.getNode(ISD::TRUNCATE, B.DL, MVT::i1, Byte), Byte.getValue(1)},
      B.DL);
}
