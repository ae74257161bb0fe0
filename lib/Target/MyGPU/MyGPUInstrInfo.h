//===-- MyGPUInstrInfo.h - Instructions -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUINSTRINFO_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUINSTRINFO_H

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUControlCode.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPURegisterInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "MyGPUGenInstrInfo.inc"

namespace llvm {

class MyGPUSubtarget;

namespace MyGPU {

/// The high word of the generic addresses of \p Space, if it has a window.
inline std::optional<uint32_t> getWindow(unsigned Space) {
  if (Space == SharedSpace)
    return SharedWindow;
  if (Space == PrivateSpace)
    return PrivateWindow;
  return std::nullopt;
}

/// Address 0 of a window is in use, so null is all ones there.
constexpr uint32_t WindowNull = ~0U;

/// A source that reads the constant bank is this target index, at an offset.
constexpr unsigned ConstantBankIndex = 0;

/// Which word of a symbol's address an operand is.
enum TargetFlags : unsigned { MO_None, MO_Low, MO_High };

/// The operands of an address, in order.
enum AddressPart : unsigned { AddressBase, AddressUniform, AddressOffset };

/// The truth table of each input of lop3. Combine them as the inputs should be.
enum TruthTable : unsigned { TableA = 0xf0, TableB = 0xcc, TableC = 0xaa };

/// Marks a compare-and-swap that its own block retries until it succeeds. Such
/// a loop never waits for another lane.
constexpr MachineMemOperand::Flags MOLockFreeRetry =
    MachineMemOperand::MOTargetFlag1;

/// The instruction that does the same once for the warp, or -1.
LLVM_READONLY int getUniformOpcode(uint16_t Opcode);

/// The comparison that \p Opcode is the negation of, or -1.
LLVM_READONLY int getPositiveComparison(uint16_t Opcode);
/// The reverse of that, or -1.
LLVM_READONLY int getNegatedComparison(uint16_t Opcode);
/// The same comparison with a predicate as a third source, or -1.
LLVM_READONLY int getChainedComparison(uint16_t Opcode);

// Sources for MyGPUInstrInfo::build.
inline MachineOperand use(Register Reg, bool IsKill = false) {
  return MachineOperand::CreateReg(Reg, /*isDef=*/false, /*isImp=*/false,
                                   IsKill);
}
inline MachineOperand imm(int64_t Value) {
  return MachineOperand::CreateImm(Value);
}
inline MachineOperand bank(int64_t Offset) {
  return MachineOperand::CreateTargetIndex(ConstantBankIndex, Offset);
}

} // namespace MyGPU

class MyGPUInstrInfo final : public MyGPUGenInstrInfo {
  const MyGPURegisterInfo RI;
  const MyGPUSubtarget &ST;

public:
  explicit MyGPUInstrInfo(const MyGPUSubtarget &ST);

  const MyGPURegisterInfo &getRegisterInfo() const { return RI; }

  /// Inserts an instruction that is unguarded and has no control code yet.
  MachineInstrBuilder build(MachineBasicBlock &MBB,
                            MachineBasicBlock::iterator At, const DebugLoc &DL,
                            unsigned Opcode, ArrayRef<Register> Results,
                            ArrayRef<MachineOperand> Sources) const;

  /// The operand of the guard's predicate, which its negation follows. It is -1
  /// in a pseudo-instruction.
  static int getGuardIndex(const MachineInstr &MI);

  /// The operand in source slot \p Slot (0 to 2), if that slot is used.
  static const MachineOperand *getSlot(const MachineInstr &MI, unsigned Slot);

  /// The same, if it is read from the register banks.
  static const MachineOperand *getBankedSource(const MachineInstr &MI,
                                               unsigned Slot);

  /// One word of what a MOV64 or a READ_BANK produces, as a source.
  static MachineOperand getConstantWord(const MachineInstr &MI, unsigned Word);

  static MyGPU::ControlCode getControlCode(const MachineInstr &MI);
  static void setControlCode(MachineInstr &MI, const MyGPU::ControlCode &Code);

  const MyGPU::Timing &getTiming(const MachineInstr &MI) const;

  /// Cycles from the issue of \p Writer until \p Reader may use its result.
  unsigned getReadLatency(const MachineInstr &Writer,
                          const MachineInstr &Reader, bool AsGuard) const;

  /// Whether \p MI reads its sources through the register banks, and so can
  /// meet conflicts and profit from reuse.
  bool readsThroughBanks(const MachineInstr &MI) const;

  void copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                   const DebugLoc &DL, Register Dest, Register Src,
                   bool KillSrc, bool RenamableDest = false,
                   bool RenamableSrc = false) const override;
  void storeRegToStackSlot(MachineBasicBlock &MBB,
                           MachineBasicBlock::iterator At, Register Src,
                           bool IsKill, int FI, const TargetRegisterClass *RC,
                           Register VReg,
                           MachineInstr::MIFlag Flags) const override;
  void loadRegFromStackSlot(MachineBasicBlock &MBB,
                            MachineBasicBlock::iterator At, Register Dest,
                            int FI, const TargetRegisterClass *RC,
                            Register VReg, unsigned SubReg,
                            MachineInstr::MIFlag Flags) const override;
  /// These keep a predicate or a barrier, of class \p RC, in general register
  /// \p Home.
  MachineInstr *saveToRegister(MachineBasicBlock &MBB,
                               MachineBasicBlock::iterator At, Register Home,
                               const MachineOperand &Source,
                               const TargetRegisterClass &RC) const;
  MachineInstr *restoreFromRegister(MachineBasicBlock &MBB,
                                    MachineBasicBlock::iterator At,
                                    Register Result, Register Home,
                                    const TargetRegisterClass &RC) const;
  Register isLoadFromStackSlot(const MachineInstr &MI, int &FI) const override;
  Register isStoreToStackSlot(const MachineInstr &MI, int &FI) const override;
  bool expandPostRAPseudo(MachineInstr &MI) const override;

  // A branch condition is a guard: a predicate, and whether it is negated.
  bool analyzeBranch(MachineBasicBlock &MBB, MachineBasicBlock *&TBB,
                     MachineBasicBlock *&FBB,
                     SmallVectorImpl<MachineOperand> &Cond,
                     bool AllowModify = false) const override;
  unsigned insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *TBB,
                        MachineBasicBlock *FBB, ArrayRef<MachineOperand> Cond,
                        const DebugLoc &DL,
                        int *BytesAdded = nullptr) const override;
  unsigned removeBranch(MachineBasicBlock &MBB,
                        int *BytesRemoved = nullptr) const override;
  bool
  reverseBranchCondition(SmallVectorImpl<MachineOperand> &Cond) const override;

  bool isPredicated(const MachineInstr &MI) const override;
  bool shouldSink(const MachineInstr &MI) const override;
  bool isPredicable(const MachineInstr &MI) const override;
  bool PredicateInstruction(MachineInstr &MI,
                            ArrayRef<MachineOperand> Cond) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &Arm, unsigned, unsigned,
                           BranchProbability) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &Then, unsigned, unsigned,
                           MachineBasicBlock &Else, unsigned, unsigned,
                           BranchProbability) const override;
  bool canInsertSelect(const MachineBasicBlock &MBB, ArrayRef<MachineOperand>,
                       Register Dest, Register, Register, int &CondCycles,
                       int &TrueCycles, int &FalseCycles) const override;
  void insertSelect(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                    const DebugLoc &DL, Register Dest,
                    ArrayRef<MachineOperand> Cond, Register Then,
                    Register Else) const override;

  // What the generic passes ask.
  bool isSchedulingBoundary(const MachineInstr &MI,
                            const MachineBasicBlock *MBB,
                            const MachineFunction &MF) const override;
  bool areMemAccessesTriviallyDisjoint(const MachineInstr &A,
                                       const MachineInstr &B) const override;
  InstructionUniformity
  getInstructionUniformity(const MachineInstr &MI) const override;

  ArrayRef<std::pair<int, const char *>>
  getSerializableTargetIndices() const override;
  std::pair<unsigned, unsigned>
  decomposeMachineOperandsTargetFlags(unsigned Flags) const override {
    return {Flags, 0};
  }
  ArrayRef<std::pair<unsigned, const char *>>
  getSerializableDirectMachineOperandTargetFlags() const override;
  ArrayRef<std::pair<MachineMemOperand::Flags, const char *>>
  getSerializableMachineMemOperandTargetFlags() const override;
};

} // namespace llvm

#endif
