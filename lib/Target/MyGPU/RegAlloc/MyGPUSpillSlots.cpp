//===-- MyGPUSpillSlots.cpp - Where spilled words lie ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A private spill competes for L1, and what it evicts or writes back costs
/// DRAM bandwidth. A kernel that is short of registers often leaves shared
/// memory unused, and that costs nothing up to the point where a block fewer
/// would fit. So the busiest slots go to a row of it for each thread.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSpillSlots.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPURelocatable.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Module.h"
#include <map>
#include <queue>

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<bool> SpillToShared("mygpu-shared-spills", cl::Hidden,
                                   cl::init(true),
                                   cl::desc("Spill to idle shared memory"));

static constexpr unsigned WordBytes = sizeof(uint32_t);

static unsigned getFirstRow(const Function &F) {
  return alignTo(getSharedBytes(F), WordBytes);
}

/// Whether a launch or the linker may add to what the compiler knows of.
static bool takesMoreSharedMemory(const Function &Kernel) {
  auto IsShared = [](const Value &V) {
    return V.getType()->isPointerTy() &&
           V.getType()->getPointerAddressSpace() == SharedSpace;
  };
  const Module &M = *Kernel.getParent();
  return any_of(Kernel.args(), IsShared) ||
         (isRelocatable(M) && Kernel.hasFnAttribute(OpaqueCodeAttr)) ||
         any_of(M.globals(), [&](const GlobalVariable &GV) {
           return IsShared(GV) && !GV.isAbsoluteSymbolRef();
         });
}

unsigned MyGPU::countSpareSharedWords(const MachineFunction &MF,
                                      unsigned Registers) {
  const Function &F = MF.getFunction();
  std::optional<unsigned> Threads = getMaxThreads(F);
  if (!SpillToShared || !isKernel(F) || !Threads || takesMoreSharedMemory(F))
    return 0;
  const Processor &Proc = MF.getSubtarget<MyGPUSubtarget>().getProcessor();
  unsigned Blocks =
      Proc.getResidentBlocks(*Threads, Registers, getSharedBytes(F));
  unsigned Most =
      Blocks ? alignDown(Proc.SharedBytesPerSM / Blocks, Proc.SharedStep) : 0;
  unsigned Words =
      (Most - std::min(Most, getFirstRow(F))) / *Threads / WordBytes;
  // A row's length is odd, which spreads a warp over the banks.
  return Words ? (Words - 1) | 1 : 0;
}

SpillSlots::SpillSlots(const ScalarSSA &SSA, const SpillPlan &Plan,
                       unsigned SharedWords)
    : MF(SSA.MF) {
  std::map<SpillPlan::SlotID, double> Accesses;
  for (const SpillPlan::Step &S : Plan.Steps)
    if (S.Kind != SpillPlan::Step::Rematerialize)
      Accesses[S.Slot] += S.Frequency;
  for (SpillPlan::SlotID Slot : make_second_range(Plan.StoredAtDef))
    Accesses[Slot] += 0;

  // A linear scan lets values share a word. They are numbered in order.
  std::vector<unsigned> LastLiveOut(SSA.Values.size());
  for (const ScalarSSA::Block &B : SSA.Blocks)
    for (ValueID V : B.LiveOut)
      LastLiveOut[V] = B.End;
  std::vector<std::pair<double, unsigned>> Ranked;
  std::priority_queue<std::pair<int, unsigned>> Ending;
  for (auto [Slot, Often] : Accesses) {
    unsigned Word = Ranked.size();
    if (!Plan.PhiSlots.contains(Slot)) {
      const ScalarSSA::Value &V = SSA.Values[Slot];
      if (!Ending.empty() && -Ending.top().first < int(V.Def)) {
        Word = Ending.top().second;
        Ending.pop();
      }
      Ending.emplace(-int(std::max(LastLiveOut[Slot],
                                   V.Users.empty() ? 0 : V.Users.back())),
                     Word);
    }
    if (Word == Ranked.size())
      Ranked.emplace_back(0, Word);
    Ranked[Word].first -= Often;
    Words[Slot] = Word;
  }
  sort(Ranked);
  std::vector<unsigned> RankOf(Ranked.size());
  for (auto [Rank, Entry] : enumerate(Ranked))
    RankOf[Entry.second] = Rank;
  for (unsigned &Word : make_second_range(Words))
    Word = RankOf[Word];

  NumShared = std::min<unsigned>(SharedWords, Ranked.size());
  MachineFrameInfo &Frame = MF.getFrameInfo();
  for (unsigned Word : seq(Ranked.size())) {
    Objects.push_back(
        Frame.CreateSpillStackObject(WordBytes, Align(WordBytes)));
    if (Word < NumShared)
      Frame.setStackID(Objects.back(), TargetStackID::NoAlloc);
  }
  if (NumShared)
    computeSharedBase((NumShared | 1) * WordBytes);
}

/// Points SharedBase at the thread's row.
void SpillSlots::computeSharedBase(unsigned RowBytes) {
  const Function &F = MF.getFunction();
  const MyGPUInstrInfo &TII = *MF.getSubtarget<MyGPUSubtarget>().getInstrInfo();
  MachineBasicBlock::iterator At = MF.front().begin();
  auto Emit = [&](unsigned Opcode, ArrayRef<MachineOperand> Sources) {
    Register Result = MF.getRegInfo().createVirtualRegister(&GPR32RegClass);
    TII.build(MF.front(), At, DebugLoc(), Opcode, Result, Sources);
    return use(Result);
  };
  std::optional<BlockShape> Shape = getBlockSize(F);
  unsigned Axis = 2;
  while (Axis && Shape && (*Shape)[Axis] == 1)
    --Axis;
  MachineOperand Thread = Emit(S2R, imm(ThreadIdX + Axis));
  while (Axis--)
    Thread = Emit(IMAD, {Thread, bank(BlockSizeX + Axis * WordBytes),
                         Emit(S2R, imm(ThreadIdX + Axis))});
  SharedBase = Emit(IMUL, {Thread, imm(RowBytes)}).getReg();
  MF.getInfo<MyGPUMachineFunctionInfo>()->SharedSpillsEnd =
      getFirstRow(F) + RowBytes * *getMaxThreads(F);
}

/// The access keeps its memory operand, which tells it from the program's own.
void SpillSlots::moveToShared(MachineInstr &Access, unsigned Word) const {
  if (Word >= NumShared)
    return;
  Access.setDesc(MF.getSubtarget().getInstrInfo()->get(
      Access.mayStore() ? STS_B32 : LDS_B32));
  unsigned Address = getNamedOperandIdx(Access.getOpcode(), OpName::addr);
  Access.getOperand(Address + AddressBase)
      .ChangeToRegister(SharedBase, /*isDef=*/false);
  Access.getOperand(Address + AddressOffset)
      .setImm(getFirstRow(MF.getFunction()) + Word * WordBytes);
}

void SpillSlots::store(InsertionPoint At, Register Source,
                       SpillPlan::SlotID Slot) const {
  MF.getSubtarget().getInstrInfo()->storeRegToStackSlot(
      *At.MBB, At.Before, Source, /*isKill=*/false, Objects[Words.at(Slot)],
      &GPR32RegClass, Register());
  moveToShared(*std::prev(At.Before), Words.at(Slot));
}

void SpillSlots::load(InsertionPoint At, Register Result,
                      SpillPlan::SlotID Slot) const {
  MF.getSubtarget().getInstrInfo()->loadRegFromStackSlot(
      *At.MBB, At.Before, Result, Objects[Words.at(Slot)], &GPR32RegClass,
      Register());
  moveToShared(*std::prev(At.Before), Words.at(Slot));
}
