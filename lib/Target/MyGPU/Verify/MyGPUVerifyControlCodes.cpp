//===-- MyGPUVerifyControlCodes.cpp - Check control codes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Carries forward, along every path, what earlier instructions have left
/// unfinished, and holds each instruction to the rules in
/// docs/reference/machine.md. It takes every guard to be true, except that of a
/// branch or an exit.
///
/// Needs:  finished code.
/// Leaves: it as it is.
///
//===----------------------------------------------------------------------===//

#include "MyGPUVerifier.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-verify-control-codes"

namespace {

/// Something unfinished that concerns one 32-bit register.
struct Hazard {
  enum Kinds : uint8_t {
    /// A fixed-latency result. The detail is its instruction's class.
    Timed,
    /// A scoreboarded instruction's result, and its source. The detail is the
    /// mask of the scoreboards that would show it to be done.
    Result,
    Source,
    /// Kept by a reuse bit, and the same once it has been overwritten. The
    /// detail is the slot.
    Kept,
    Stale,
  };

  Kinds Kind;
  /// None stands for every register.
  MCRegister Reg;
  unsigned Detail;
  const MachineInstr *From;
  /// The least distance from a timed result, over all paths.
  unsigned Age = 0;

  /// Hazards with one key end together, so the youngest can speak for all.
  unsigned getKey() const { return Reg.id() << 16 | Detail << 8 | Kind; }
};

using Hazards = SmallVector<Hazard, 16>;
using Words = SmallVector<MCRegister, 8>;

/// The registers that an instruction encodes.
struct Operands {
  Words Written, Read, Guard;
  std::array<Words, ControlCode::NumReuseSlots> Slots;
};

class MyGPUVerifyControlCodes final : public MyGPUVerifier {
public:
  static char ID;
  MyGPUVerifyControlCodes() : MyGPUVerifier(ID) {}

private:
  void verify(const MachineFunction &MF) override;
  void walk(const MachineBasicBlock &MBB);
  void flowInto(const MachineBasicBlock &MBB, const Hazards &Live);
  void issue(const MachineInstr &MI, Hazards &Live);
  void check(const Hazard &H, const MachineInstr &MI, const Operands &Ops);
  void checkDistance(const Hazard &H, const MachineInstr &MI,
                     const Operands &Ops);
  void leave(const MachineInstr &MI, Hazards &Live);

  Operands getOperands(const MachineInstr &MI) const;
  unsigned getDistanceToRead(const Hazard &H, std::optional<Pipe> Reader) const;
  unsigned getSafeDistance(const Hazard &H) const;
  const Timing &getTiming(unsigned Class) const {
    return ST->getProcessor().timing(static_cast<InstrClass>(Class));
  }

  /// These three are by place in reverse post-order.
  std::vector<MapVector<unsigned, Hazard>> Incoming;
  BitVector Pending;
  DenseMap<const MachineBasicBlock *, unsigned> Places;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUVerifyControlCodes, "MyGPU control code verifier")

static unsigned getMask(std::optional<unsigned> Scoreboard) {
  return Scoreboard ? 1U << *Scoreboard : 0;
}

static void add(Hazards &Live, const Hazard &New) {
  auto *Old = find_if(
      Live, [&](const Hazard &H) { return H.getKey() == New.getKey(); });
  if (Old == Live.end())
    Live.push_back(New);
  else
    *Old = New;
}

Operands MyGPUVerifyControlCodes::getOperands(const MachineInstr &MI) const {
  Operands Ops;
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (!MO.isReg() || TRI->isConstantPhysReg(MO.getReg()))
      continue;
    SmallVector<MCRegister, 4> Parts = TRI->getWords(MO.getReg());
    bool IsGuard = MO.getOperandNo() == getGuardIndex(MI.getDesc());
    (MO.isDef() ? Ops.Written : IsGuard ? Ops.Guard : Ops.Read).append(Parts);
    for (auto [Slot, Held] : enumerate(Ops.Slots))
      if (&MO == MyGPUInstrInfo::getSlot(MI, Slot) &&
          GPR32RegClass.contains(Parts.front()))
        Held.append(Parts);
  }
  return Ops;
}

/// With no \p Reader, it is some other pipe.
unsigned
MyGPUVerifyControlCodes::getDistanceToRead(const Hazard &H,
                                           std::optional<Pipe> Reader) const {
  const Timing &Writer = getTiming(H.Detail);
  if (Reader == Writer.Unit)
    return Writer.Latency;
  switch (Writer.Unit) {
  case ALUPipe:
  case FMAPipe:
    return Writer.Latency + ST->getProcessor().CrossPipeDelay;
  case UniformPipe:
    return ST->getProcessor().UniformCrossPipeLatency;
  default:
    return Writer.Latency;
  }
}

/// From here on, anything may be done with the result.
unsigned MyGPUVerifyControlCodes::getSafeDistance(const Hazard &H) const {
  unsigned AsGuard =
      PredRegClass.contains(H.Reg) ? ST->getProcessor().GuardLatency : 0;
  return std::max({AsGuard, getTiming(H.Detail).Latency,
                   getDistanceToRead(H, std::nullopt)});
}

void MyGPUVerifyControlCodes::checkDistance(const Hazard &H,
                                            const MachineInstr &MI,
                                            const Operands &Ops) {
  auto Need = [&](const Words &Touched, StringRef Verb, int Distance) {
    if (static_cast<int>(H.Age) < Distance && is_contained(Touched, H.Reg))
      report(formatv("{0} is {1} at a distance of {2}, and needs {3}",
                     getRegisterName(H.Reg), Verb, H.Age, Distance),
             H.From, MI);
  };
  const Processor &Proc = ST->getProcessor();
  const Timing &Own = getTiming(getInstrClass(MI.getDesc()));
  int Landing = Own.Scoreboarded ? Proc.SourceReadLatency : Own.Latency;
  Need(Ops.Guard, "a guard", getSafeDistance(H));
  Need(Ops.Read, "read", getDistanceToRead(H, Own.Unit));
  Need(Ops.Written, "written again",
       1 + static_cast<int>(getTiming(H.Detail).Latency) - Landing);
}

void MyGPUVerifyControlCodes::check(const Hazard &H, const MachineInstr &MI,
                                    const Operands &Ops) {
  auto Forbid = [&](const Words &Touched, const Twine &Problem) {
    if (H.Reg ? is_contained(Touched, H.Reg) : !Touched.empty())
      report(getRegisterName(H.Reg ? H.Reg : Touched.front()) + Problem, H.From,
             MI);
  };
  switch (H.Kind) {
  case Hazard::Timed:
    return checkDistance(H, MI, Ops);
  case Hazard::Result:
    Forbid(Ops.Guard, " is a guard with no wait for its result");
    Forbid(Ops.Read, " is read with no wait for its result");
    return Forbid(Ops.Written, " is written with no wait for its result");
  case Hazard::Source:
    return Forbid(Ops.Written, " is written with no wait for it to be read");
  case Hazard::Kept:
    return;
  case Hazard::Stale:
    if (is_contained({ALUPipe, FMAPipe, FP64Pipe},
                     getTiming(getInstrClass(MI.getDesc())).Unit))
      Forbid(Ops.Slots[H.Detail],
             " is reused, but has been written since it was kept");
  }
}

void MyGPUVerifyControlCodes::issue(const MachineInstr &MI, Hazards &Live) {
  if (MI.isPseudo() || !MyGPUInstrInfo::getControlCode(MI).isValid())
    return report("an instruction has no valid control code", &MI, MI);
  const ControlCode Code = MyGPUInstrInfo::getControlCode(MI);
  const InstrClass Class = getInstrClass(MI.getDesc());
  const Operands Ops = getOperands(MI);

  erase_if(Live, [&](const Hazard &H) {
    return (H.Kind == Hazard::Result || H.Kind == Hazard::Source) &&
           H.Detail & Code.WaitMask;
  });
  for (const Hazard &H : Live)
    check(H, MI, Ops);

  if (is_contained({ALUPipe, FMAPipe, FP64Pipe}, getTiming(Class).Unit)) {
    erase_if(Live, [](const Hazard &H) {
      return H.Kind == Hazard::Kept || H.Kind == Hazard::Stale;
    });
    for (unsigned Slot = 0; Slot != Ops.Slots.size(); ++Slot)
      if (Code.ReuseMask >> Slot & 1)
        for (MCRegister Reg : Ops.Slots[Slot])
          add(Live, {Hazard::Kept, Reg, Slot, &MI});
  }

  if (getTiming(Class).Scoreboarded) {
    unsigned Done = getMask(Code.WriteScoreboard);
    for (MCRegister Reg : Ops.Written)
      add(Live, {Hazard::Result, Reg, Done, &MI});
    for (MCRegister Reg : Ops.Read)
      if (!isUniformRegister(*TRI, Reg))
        add(Live,
            {Hazard::Source, Reg, Done | getMask(Code.ReadScoreboard), &MI});
  } else {
    for (MCRegister Reg : Ops.Written)
      add(Live, {Hazard::Timed, Reg, Class, &MI});
  }

  for (Hazard &H : Live) {
    if (H.Kind == Hazard::Kept && is_contained(Ops.Written, H.Reg))
      H.Kind = Hazard::Stale;
    if (H.Kind == Hazard::Timed)
      H.Age += Code.Stall;
  }
  erase_if(Live, [&](const Hazard &H) {
    return H.Kind == Hazard::Timed && H.Age >= getSafeDistance(H);
  });
}

/// Code that cannot be seen from here may touch any register at once.
void MyGPUVerifyControlCodes::leave(const MachineInstr &MI, Hazards &Live) {
  for (const Hazard &H : Live)
    report((H.Reg ? getRegisterName(H.Reg) : "a register") +
               " is still in use when other code takes over",
           H.From, MI);
  Live.clear();
  // A function finishes what it starts. Inline assembly need not.
  if (MI.isInlineAsm())
    for (unsigned Board = 0; Board != ControlCode::NumScoreboards; ++Board)
      Live.push_back({Hazard::Result, MCRegister(), getMask(Board), &MI});
}

void MyGPUVerifyControlCodes::flowInto(const MachineBasicBlock &MBB,
                                       const Hazards &Live) {
  unsigned Place = Places.lookup(&MBB);
  for (const Hazard &H : Live) {
    auto [Known, IsNew] = Incoming[Place].try_emplace(H.getKey(), H);
    if (IsNew || H.Age < Known->second.Age) {
      Known->second = H;
      Pending.set(Place);
    }
  }
}

static bool hasText(const MachineInstr &Assembly) {
  StringRef Text =
      Assembly.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
  return !all_of(Text, isSpace);
}

void MyGPUVerifyControlCodes::walk(const MachineBasicBlock &MBB) {
  Hazards Live(make_second_range(Incoming[Places.lookup(&MBB)]));
  for (const MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction() || (MI.isInlineAsm() && !hasText(MI)))
      continue;
    if (!MI.isInlineAsm())
      issue(MI, Live);
    if (MI.isInlineAsm() || MI.isCall() || MI.getOpcode() == RET)
      leave(MI, Live);
    if (const MachineBasicBlock *Target = getBranchTarget(MI))
      flowInto(*Target, Live);
  }
  if (const MachineBasicBlock *Below = getBlockBelow(MBB))
    flowInto(*Below, Live);
}

void MyGPUVerifyControlCodes::verify(const MachineFunction &MF) {
  auto Order = to_vector(ReversePostOrderTraversal(&MF));
  Places.clear();
  for (auto [Place, MBB] : enumerate(Order))
    Places[MBB] = Place;
  Incoming.assign(Order.size(), {});
  Pending = BitVector(Order.size(), true);
  while (Pending.any() && !HasFailed) {
    for (unsigned Place : Pending.set_bits()) {
      Pending.reset(Place);
      walk(*Order[Place]);
    }
  }
}
