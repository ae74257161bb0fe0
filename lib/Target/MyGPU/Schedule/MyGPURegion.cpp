//===-- MyGPURegion.cpp - A stretch of code to schedule -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPURegion.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/ScheduleDAGInstrs.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

/// Follows the live values of a region along an order.
class LiveValues {
public:
  explicit LiveValues(const Region &R) : R(R) {
    for (const Region::Value &V : R.Values)
      UsesLeft.push_back(V.Users.size() + V.IsLiveOut);
  }

  /// Calls \p Change with -1 for each value that \p N ends, and then with 1 for
  /// each that it starts.
  template <typename Callback>
  void step(const Region::Node &N, Callback Change) {
    for (unsigned V : N.Uses)
      if (--UsesLeft[V] == 0)
        Change(R.Values[V], -1);
    for (unsigned V : N.Defs)
      if (!R.Values[V].isDead())
        Change(R.Values[V], 1);
  }

private:
  const Region &R;
  std::vector<unsigned> UsesLeft;
};

} // namespace

std::vector<Pressure> Region::getProfile(const Order &Steps) const {
  std::vector<Pressure> Profile;
  Profile.reserve(Steps.size());
  LiveValues Live(*this);
  Pressure Now = AtStart;
  for (unsigned N : Steps) {
    Live.step(Nodes[N],
              [&](const Value &V, int Delta) { Now[V.File] += Delta; });
    Profile.push_back(Now);
  }
  return Profile;
}

Pressure Region::getPeak(const Order &Steps) const {
  Pressure Peak = AtStart;
  for (const Pressure &Now : getProfile(Steps))
    for (unsigned File = 0; File != NumFiles; ++File)
      Peak[File] = std::max(Peak[File], Now[File]);
  return Peak;
}

void Region::apply(const Order &Steps) const {
  MachineBasicBlock &MBB = *Nodes.front().MI->getParent();
  DenseMap<Register, int> LiveWords;
  for (const Value &V : Values)
    LiveWords[V.Reg] += V.IsLiveIn;
  LiveValues Live(*this);
  for (unsigned Index : Steps) {
    const Node &N = Nodes[Index];
    MBB.splice(End, &MBB, N.MI);
    for (MachineInstr *Debug : N.Debug)
      MBB.splice(End, &MBB, Debug);
    N.MI->clearKillInfo();

    // A write to part of a tuple keeps the rest, unless it is marked undef.
    Live.step(N, [&](const Value &V, int Delta) { LiveWords[V.Reg] += Delta; });
    for (MachineOperand &Def : N.MI->all_defs()) {
      if (!Def.getSubReg())
        continue;
      int Own = count_if(N.Defs, [&](unsigned V) {
        return Values[V].Reg == Def.getReg() && !Values[V].isDead();
      });
      Def.setIsUndef(LiveWords.lookup(Def.getReg()) == Own);
      Def.setIsDead(false);
    }
  }
}

namespace {

/// Has LLVM find the dependences, and copies them into regions.
class RegionBuilder final : public ScheduleDAGInstrs {
public:
  RegionBuilder(MachineFunction &MF, LiveIntervals *LIS,
                const MachineLoopInfo &Loops, AAResults &AA)
      : ScheduleDAGInstrs(MF, &Loops), ST(MF.getSubtarget<MyGPUSubtarget>()),
        LIS(LIS), AA(AA) {}

  Region build(MachineBasicBlock::iterator Begin,
               MachineBasicBlock::iterator End);
  void countLiveRegisters(MutableArrayRef<Region> Regions) const;

private:
  void schedule() override {}
  void addNodes(Region &R) const;
  void addValues(Region &R) const;
  std::optional<RegisterFile> getFile(Register Reg) const;
  unsigned countWords(Register Reg) const;
  LaneBitmask getLanes(Register Reg, unsigned Word) const;
  bool isLive(Register Reg, unsigned Word, SlotIndex At) const;

  const MyGPUSubtarget &ST;
  LiveIntervals *LIS;
  AAResults &AA;
};

} // namespace

std::optional<RegisterFile> RegionBuilder::getFile(Register Reg) const {
  if (!Reg.isVirtual())
    return std::nullopt;
  const TargetRegisterClass *RC = MRI.getRegClass(Reg);
  if (RC == &PredRegClass)
    return PredicateFile;
  if (MyGPURegisterInfo::isGPRClass(RC))
    return GeneralFile;
  return std::nullopt;
}

unsigned RegionBuilder::countWords(Register Reg) const {
  return TRI->getRegSizeInBits(*MRI.getRegClass(Reg)) / 32;
}

LaneBitmask RegionBuilder::getLanes(Register Reg, unsigned Word) const {
  if (countWords(Reg) == 1)
    return LaneBitmask::getAll();
  return TRI->getSubRegIndexLaneMask(
      MyGPURegisterInfo::getSubRegForWords(Word));
}

bool RegionBuilder::isLive(Register Reg, unsigned Word, SlotIndex At) const {
  return ST.getRegisterInfo()->isWordLive(LIS->getInterval(Reg), Word, At);
}

void RegionBuilder::addNodes(Region &R) const {
  const MyGPUInstrInfo &Info = *ST.getInstrInfo();
  const Processor &Proc = ST.getProcessor();
  for (const SUnit &SU : SUnits) {
    MachineInstr &MI = *SU.getInstr();
    const Timing &T = Info.getTiming(MI);
    Region::Node &N = R.Nodes.emplace_back();
    N.MI = &MI;
    N.Unit = T.Unit;
    N.Interval = MI.isMetaInstruction() ? 0 : T.Interval;
    for (MachineInstr *Next = MI.getNextNode();
         Next && Next->isDebugOrPseudoInstr(); Next = Next->getNextNode())
      N.Debug.push_back(Next);

    // What is worth hiding is a miss, or a queue at the memory port.
    InstrClass Class = getInstrClass(MI.getDesc());
    int Margin = Class == GlobalClass   ? Proc.DRAMLatency - T.Latency
                 : Class == SharedClass ? T.Latency
                                        : 0;
    // Outside loops, data is most likely being read for the first time.
    int Miss = Class == GlobalClass && !MLI->getLoopDepth(BB) ? Margin : 0;
    N.Queues = Class == SharedClass && MI.mayLoad();
    if (MI.getNumExplicitDefs() && N.Interval) {
      N.TailLatency = T.Latency + Miss;
      N.TailLead = T.Latency + Margin;
    }
    for (const SDep &Dep : SU.Succs) {
      int Latency = Dep.getLatency();
      bool NeedsResult = Dep.getKind() == SDep::Data;
      // A register cannot be used again until the instruction is done with it.
      if (!LIS && T.Scoreboarded && Dep.getKind() == SDep::Anti)
        Latency = Proc.SourceReadLatency;
      if (!LIS && T.Scoreboarded && Dep.getKind() == SDep::Output) {
        Latency = T.Latency;
        NeedsResult = true;
      }
      if (!Dep.getSUnit()->isBoundaryNode())
        N.Succs.push_back({Dep.getSUnit()->NodeNum,
                           Latency + (NeedsResult ? Miss : 0),
                           Latency + (NeedsResult ? Margin : 0)});
      else if (RegionEnd != BB->end() && RegionEnd->isConditionalBranch() &&
               MI.definesRegister(RegionEnd->getOperand(1).getReg(), TRI))
        N.TailLatency = N.TailLead =
            Info.getReadLatency(MI, *RegionEnd, /*AsGuard=*/true);
    }
  }
  for (auto [Index, N] : enumerate(R.Nodes))
    for (const Region::Edge &E : N.Succs)
      R.Nodes[E.Node].Preds.push_back(
          {static_cast<unsigned>(Index), E.Latency, E.Lead});
}

void RegionBuilder::addValues(Region &R) const {
  SlotIndex Start =
      LIS->getInstructionIndex(*R.Nodes.front().MI).getBaseIndex();
  SlotIndex End = LIS->getInstructionIndex(*R.Nodes.back().MI).getDeadSlot();

  // The value that each word of each register holds, as the walk goes.
  constexpr int None = -1;
  DenseMap<Register, std::array<int, 4>> Current;
  auto AddValue = [&](Register Reg, unsigned Word, bool IsLiveIn) {
    R.Values.push_back(
        {Reg, Word, countWords(Reg), *getFile(Reg), IsLiveIn, false, {}});
    return static_cast<int>(R.Values.size() - 1);
  };
  auto ForEachWord = [&](const MachineOperand &MO, auto Visit) {
    Register Reg = MO.getReg();
    if (!getFile(Reg))
      return;
    auto [Words, IsNew] = Current.try_emplace(Reg);
    for (unsigned Word = 0, E = countWords(Reg); Word != E; ++Word) {
      int &V = Words->second[Word];
      if (IsNew)
        V = isLive(Reg, Word, Start) ? AddValue(Reg, Word, true) : None;
      if (!MO.getSubReg() ||
          (TRI->getSubRegIndexLaneMask(MO.getSubReg()) & getLanes(Reg, Word))
              .any())
        Visit(V, Word);
    }
  };

  for (unsigned Index = 0; Index != R.Nodes.size(); ++Index) {
    Region::Node &N = R.Nodes[Index];
    for (const MachineOperand &Use : N.MI->all_uses())
      if (!Use.isUndef())
        ForEachWord(Use, [&](int V, unsigned) {
          if (V != None && !is_contained(N.Uses, V)) {
            N.Uses.push_back(V);
            R.Values[V].Users.push_back(Index);
          }
        });
    for (const MachineOperand &Def : N.MI->all_defs())
      ForEachWord(Def, [&](int &V, unsigned Word) {
        V = AddValue(Def.getReg(), Word, false);
        N.Defs.push_back(V);
      });
  }

  for (auto &[Reg, Words] : Current)
    for (unsigned Word = 0, E = countWords(Reg); Word != E; ++Word)
      if (Words[Word] != None)
        R.Values[Words[Word]].IsLiveOut = isLive(Reg, Word, End);

  // Only a result that leaves the region has a tail to hide.
  for (Region::Node &N : R.Nodes)
    if (none_of(N.Defs, [&](unsigned V) { return R.Values[V].IsLiveOut; }))
      N.TailLatency = N.TailLead = 0;
}

Region RegionBuilder::build(MachineBasicBlock::iterator Begin,
                            MachineBasicBlock::iterator End) {
  MachineBasicBlock *MBB = Begin->getParent();
  startBlock(MBB);
  enterRegion(MBB, Begin, End, std::distance(Begin, End));
  buildSchedGraph(&AA, nullptr, nullptr, LIS, /*TrackLaneMasks=*/LIS);

  Region R;
  R.End = End;
  R.Frequency = estimateRuns(MLI->getLoopDepth(MBB));
  addNodes(R);
  if (LIS)
    addValues(R);
  exitRegion();
  finishBlock();
  return R;
}

void RegionBuilder::countLiveRegisters(MutableArrayRef<Region> Regions) const {
  SmallVector<SlotIndex> Starts = map_to_vector(Regions, [&](const Region &R) {
    return LIS->getInstructionIndex(*R.Nodes.front().MI).getBaseIndex();
  });
  // Each segment marks where it starts and stops to count.
  std::vector<Pressure> Change(Regions.size() + 1);
  auto Count = [&](const LiveRange &Range, RegisterFile File, int Words) {
    for (const LiveRange::Segment &S : Range) {
      Change[lower_bound(Starts, S.start) - Starts.begin()][File] += Words;
      Change[lower_bound(Starts, S.end) - Starts.begin()][File] -= Words;
    }
  };
  for (unsigned I = 0, E = MRI.getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    std::optional<RegisterFile> File =
        MRI.reg_nodbg_empty(Reg) ? std::nullopt : getFile(Reg);
    if (!File)
      continue;
    const LiveInterval &Interval = LIS->getInterval(Reg);
    if (!Interval.hasSubRanges())
      Count(Interval, *File, countWords(Reg));
    for (const LiveInterval::SubRange &Part : Interval.subranges())
      Count(Part, *File, Part.LaneMask.getNumLanes());
  }

  Pressure Now = {};
  for (auto [R, Delta] : zip_first(Regions, Change))
    for (unsigned File = 0; File != NumFiles; ++File)
      R.AtStart[File] = Now[File] += Delta[File];
}

std::vector<Region> MyGPU::buildRegions(MachineFunction &MF, LiveIntervals *LIS,
                                        const MachineLoopInfo &Loops,
                                        AAResults &AA) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  RegionBuilder Builder(MF, LIS, Loops, AA);
  std::vector<Region> Regions;
  for (MachineBasicBlock &MBB : MF) {
    auto IsBoundary = [&](const MachineInstr &MI) {
      return MI.isCall() || TII.isSchedulingBoundary(MI, &MBB, MF);
    };
    for (MachineBasicBlock::iterator Begin = MBB.begin(); Begin != MBB.end();) {
      if (Begin->isDebugOrPseudoInstr() || IsBoundary(*Begin)) {
        ++Begin;
        continue;
      }
      // Ordering memory accesses is cubic, and guarding can join short blocks
      // into one of any length. Chosen: twice what selection takes at a time.
      unsigned Room = 2048;
      MachineBasicBlock::iterator End =
          std::find_if(Begin, MBB.end(), [&](const MachineInstr &MI) {
            return IsBoundary(MI) || (!MI.isDebugOrPseudoInstr() && !Room--);
          });
      Regions.push_back(Builder.build(Begin, End));
      Begin = End;
    }
  }
  if (LIS)
    Builder.countLiveRegisters(Regions);
  return Regions;
}
