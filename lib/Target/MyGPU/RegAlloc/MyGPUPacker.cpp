//===-- MyGPUPacker.cpp - Fit whole live intervals into registers ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With hundreds of registers, aligned tuples and long straight code, greedy
/// allocation spills with a tenth of them still free: it takes the first
/// register that will do, and leaves gaps that suit nothing. This packs as one
/// packs a box. Large things go first, and each goes into the tightest gap.
/// What finds no room pushes out whatever is easiest to move, and each push
/// makes a thing harder to push again, so that the search does not go round.
///
//===----------------------------------------------------------------------===//

#include "MyGPUPacker.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include <queue>

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<bool>
    Enabled("mygpu-pack", cl::Hidden, cl::init(true),
            cl::desc("Try to allocate without splitting, before greedy does"));

namespace {

/// A stretch over which one word is live. Times count slot indices.
struct Span {
  unsigned Word;
  int Begin, End;
};

/// That a copy vanishes if a thing lies \p Offset words after \p Other.
struct Hint {
  unsigned Other;
  int Offset;
};

struct Thing {
  Register Reg;
  unsigned Width;
  SmallVector<Span, 2> Spans;
  SmallVector<Hint, 0> Hints;
  bool CrossesBlocks;
  int Begin;
  std::optional<unsigned> Place;
  /// What it costs to push it out.
  unsigned Weight = 1;
};

/// What one register holds, in order of time.
class Shelf {
public:
  struct Entry {
    int Begin, End;
    unsigned Owner;
  };

  /// The free time left on both sides of \p S, if there is room for it.
  std::optional<int64_t> getSlack(const Span &S) const {
    const Entry *Next = find(S.Begin);
    if (Next != Entries.end() && Next->Begin < S.End)
      return std::nullopt;
    // Time already past is of less use to those that come later.
    constexpr int64_t Open = INT_MAX, FutureWeight = 4;
    return (Next == Entries.begin() ? Open : S.Begin - Next[-1].End) +
           (Next == Entries.end() ? Open : Next->Begin - S.End) * FutureWeight;
  }

  ArrayRef<Entry> getOverlaps(const Span &S) const {
    return ArrayRef(find(S.Begin), Entries.end())
        .take_while([&](const Entry &E) { return E.Begin < S.End; });
  }

  void add(const Span &S, unsigned Owner) {
    Entries.insert(const_cast<Entry *>(find(S.Begin)), {S.Begin, S.End, Owner});
  }
  void remove(const Span &S) { Entries.erase(find(S.Begin)); }

private:
  /// The first entry that ends after \p Time.
  const Entry *find(int Time) const {
    return partition_point(Entries,
                           [&](const Entry &E) { return E.End <= Time; });
  }

  SmallVector<Entry, 0> Entries;
};

class Packer {
public:
  Packer(const MachineFunction &MF, const LiveIntervals &LIS, unsigned Budget);
  std::optional<std::vector<Placement>> run();

private:
  void addHints(const MachineFunction &MF);
  bool isOverfull() const;
  std::optional<int64_t> getSlack(const Thing &T, unsigned Place) const;
  std::optional<unsigned> findGap(const Thing &T) const;
  SmallVector<unsigned> getClashes(const Thing &T, unsigned Place) const;
  unsigned findEasiestPlace(const Thing &T, unsigned Step) const;
  void put(unsigned Index, unsigned Place);
  void takeOut(unsigned Index);

  /// In the order in which they are placed.
  std::vector<Thing> Things;
  std::vector<Shelf> Shelves;
};

} // namespace

Packer::Packer(const MachineFunction &MF, const LiveIntervals &LIS,
               unsigned Budget)
    : Shelves(Budget) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const MyGPURegisterInfo &TRI =
      *MF.getSubtarget<MyGPUSubtarget>().getRegisterInfo();
  const SlotIndex Zero = LIS.getSlotIndexes()->getZeroIndex();
  for (unsigned I = 0, E = MRI.getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (MRI.reg_nodbg_empty(Reg) ||
        !MyGPURegisterInfo::isGPRClass(MRI.getRegClass(Reg)))
      continue;
    const LiveInterval &Interval = LIS.getInterval(Reg);
    Thing &T = Things.emplace_back();
    T.Reg = Reg;
    T.Width = TRI.getRegSizeInBits(Reg, MRI) / 32;
    T.CrossesBlocks = !Interval.empty() && !LIS.intervalIsInOneMBB(Interval);
    T.Begin = Interval.empty() ? 0 : Zero.distance(Interval.beginIndex());
    for (unsigned Word = 0; Word != T.Width; ++Word)
      if (const LiveRange *Range = TRI.getWordRange(Interval, Word))
        for (const LiveRange::Segment &S : *Range)
          T.Spans.push_back(
              {Word, Zero.distance(S.start), Zero.distance(S.end)});
  }
  auto Rank = [](const Thing &T) {
    return std::tuple(-static_cast<int>(T.Width), !T.CrossesBlocks, T.Begin,
                      T.Reg.id());
  };
  sort(Things,
       [&](const Thing &A, const Thing &B) { return Rank(A) < Rank(B); });
  addHints(MF);
}

void Packer::addHints(const MachineFunction &MF) {
  const MyGPURegisterInfo &TRI =
      *MF.getSubtarget<MyGPUSubtarget>().getRegisterInfo();
  DenseMap<Register, unsigned> Indices;
  for (auto [Index, T] : enumerate(Things))
    Indices[T.Reg] = Index;
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (!MI.isCopy())
        continue;
      const MachineOperand &To = MI.getOperand(0), &From = MI.getOperand(1);
      if (!Indices.contains(To.getReg()) || !Indices.contains(From.getReg()))
        continue;
      unsigned A = Indices[To.getReg()], B = Indices[From.getReg()];
      int Offset =
          TRI.getFirstWord(From.getSubReg()) - TRI.getFirstWord(To.getSubReg());
      Things[A].Hints.push_back({B, Offset});
      Things[B].Hints.push_back({A, -Offset});
    }
  }
}

/// Whether more words are ever live than there are registers.
bool Packer::isOverfull() const {
  std::vector<std::pair<int, int>> Changes;
  for (const Thing &T : Things)
    for (const Span &S : T.Spans)
      append_values(Changes, std::pair(S.Begin, 1), std::pair(S.End, -1));
  sort(Changes);
  size_t Live = 0;
  return any_of(make_second_range(Changes),
                [&](int Change) { return (Live += Change) > Shelves.size(); });
}

std::optional<int64_t> Packer::getSlack(const Thing &T, unsigned Place) const {
  int64_t Total = 0;
  for (const Span &S : T.Spans) {
    std::optional<int64_t> Slack = Shelves[Place + S.Word].getSlack(S);
    if (!Slack)
      return std::nullopt;
    Total += *Slack;
  }
  return Total;
}

std::optional<unsigned> Packer::findGap(const Thing &T) const {
  for (const Hint &H : T.Hints) {
    if (!Things[H.Other].Place)
      continue;
    int Place = *Things[H.Other].Place + H.Offset;
    if (Place >= 0 && Place % T.Width == 0 &&
        Place + T.Width <= Shelves.size() && getSlack(T, Place))
      return Place;
  }

  std::optional<unsigned> Best;
  int64_t Least = INT64_MAX;
  for (unsigned Place = 0; Place + T.Width <= Shelves.size();
       Place += T.Width) {
    std::optional<int64_t> Slack = getSlack(T, Place);
    // Tuples keep to the low end, and leave whole registers to long lives.
    if (Slack && T.Width != 1)
      return Place;
    if (Slack && *Slack < Least) {
      Best = Place;
      Least = *Slack;
    }
  }
  return Best;
}

SmallVector<unsigned> Packer::getClashes(const Thing &T, unsigned Place) const {
  SmallVector<unsigned> Clashes;
  for (const Span &S : T.Spans)
    for (const Shelf::Entry &E : Shelves[Place + S.Word].getOverlaps(S))
      Clashes.push_back(E.Owner);
  sort(Clashes);
  Clashes.erase(unique(Clashes), Clashes.end());
  return Clashes;
}

/// Each \p Step breaks ties in another way.
unsigned Packer::findEasiestPlace(const Thing &T, unsigned Step) const {
  const unsigned Places = Shelves.size() / T.Width;
  unsigned Best = 0, Least = UINT_MAX;
  for (unsigned I = 0; I != Places; ++I) {
    unsigned Place = (I + Step) % Places * T.Width, Cost = 0;
    for (unsigned Index : getClashes(T, Place))
      Cost += Things[Index].Weight * Things[Index].Width;
    if (Cost < Least) {
      Best = Place;
      Least = Cost;
    }
  }
  return Best;
}

void Packer::put(unsigned Index, unsigned Place) {
  Things[Index].Place = Place;
  for (const Span &S : Things[Index].Spans)
    Shelves[Place + S.Word].add(S, Index);
}

void Packer::takeOut(unsigned Index) {
  Thing &T = Things[Index];
  for (const Span &S : T.Spans)
    Shelves[*T.Place + S.Word].remove(S);
  T.Place.reset();
  ++T.Weight;
}

std::optional<std::vector<Placement>> Packer::run() {
  if (isOverfull())
    return std::nullopt;
  std::priority_queue<unsigned, std::vector<unsigned>, std::greater<>> Waiting;
  for (unsigned Index = 0; Index != Things.size(); ++Index)
    Waiting.push(Index);

  unsigned PushesLeft = 200 + Things.size() / 2;
  while (!Waiting.empty()) {
    const unsigned Index = Waiting.top();
    Waiting.pop();
    std::optional<unsigned> Place = findGap(Things[Index]);
    if (!Place) {
      if (!PushesLeft--)
        return std::nullopt;
      Place = findEasiestPlace(Things[Index], PushesLeft);
      for (unsigned Other : getClashes(Things[Index], *Place)) {
        takeOut(Other);
        Waiting.push(Other);
      }
      ++Things[Index].Weight;
    }
    put(Index, *Place);
  }

  std::vector<Placement> Result;
  for (const Thing &T : Things)
    Result.push_back({T.Reg, *T.Place});
  return Result;
}

bool MyGPU::canPack(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return Enabled && !MyGPUFrameLowering::hasStackPointer(MF) &&
         !MF.hasInlineAsm() && none_of(GPR32RegClass, [&](MCRegister Reg) {
           return MRI.isPhysRegUsed(Reg);
         });
}

std::optional<std::vector<Placement>>
MyGPU::packRegisters(const MachineFunction &MF, const LiveIntervals &LIS,
                     unsigned Budget) {
  return Packer(MF, LIS, Budget).run();
}
