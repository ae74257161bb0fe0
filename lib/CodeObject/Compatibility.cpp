//===-- Compatibility.cpp - Code on a machine with other figures ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An object names all the figures that it was built for. Which of them it
/// relies on is read from its instructions, so a kernel with no f64 takes any
/// latency for that. Intervals, caches and what a scoreboard waits for change
/// only the time that it takes.
///
//===----------------------------------------------------------------------===//

#include "Compatibility.h"
#include "MCLayer.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "MCTargetDesc/MyGPUInstChecker.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

namespace {

class CodeChecker {
public:
  CodeChecker(ArrayRef<uint8_t> Bytes, const Processor &Built,
              const Processor &Device);

  Error run() const;

private:
  Error checkLatencies(const MCInstrDesc &Desc) const;
  Error checkOrderOfWrites(size_t First) const;
  Error checkOverwrite(size_t First, size_t Second, unsigned Gap) const;
  bool writeSameRegister(const MCInst &A, const MCInst &B) const;

  const MCInstrDesc &getDesc(const MCInst &Inst) const {
    return MC.MII->get(Inst.getOpcode());
  }

  const Processor &Built, &Device;
  const MCLayer MC;
  /// What is no instruction faults on any machine, if it runs.
  std::vector<std::optional<MCInst>> Code;
};

} // namespace

static Error refuse(const Twine &Figure, unsigned Relied, unsigned Found) {
  return createStringError("the code relies on " + Figure + " = " +
                           Twine(Relied) + ", but the device has " +
                           Twine(Found));
}

CodeChecker::CodeChecker(ArrayRef<uint8_t> Bytes, const Processor &Built,
                         const Processor &Device)
    : Built(Built), Device(Device), MC(Built) {
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(InstructionBytes))
    Code.push_back(MC.decode(Bytes));
}

/// No reader of the instruction's result may have longer to wait.
Error CodeChecker::checkLatencies(const MCInstrDesc &Desc) const {
  const InstrClass Class = getInstrClass(Desc);
  const Timing &Old = Built.timing(Class), &New = Device.timing(Class);
  if (Old.Scoreboarded != New.Scoreboarded)
    return refuse(getFigureName(Class, "Scoreboarded"), Old.Scoreboarded,
                  New.Scoreboarded);
  if (New.Scoreboarded || Desc.getNumDefs() == 0)
    return Error::success();
  if (New.Latency > Old.Latency)
    return refuse(getFigureName(Class, "Latency"), Old.Latency, New.Latency);
  if (Device.getReadLatency(New, MemoryPipe) >
      Built.getReadLatency(Old, MemoryPipe))
    return New.Unit == UniformPipe
               ? refuse("UniformCrossPipeLatency",
                        Built.UniformCrossPipeLatency,
                        Device.UniformCrossPipeLatency)
               : refuse("CrossPipeDelay", Built.CrossPipeDelay,
                        Device.CrossPipeDelay);
  if (writesPredicate(Desc) &&
      Device.getGuardLatency(New) > Built.getGuardLatency(Old))
    return refuse("GuardLatency", Built.GuardLatency, Device.GuardLatency);
  return Error::success();
}

bool CodeChecker::writeSameRegister(const MCInst &A, const MCInst &B) const {
  auto GetResults = [&](const MCInst &Inst) {
    return ArrayRef(Inst.begin(), getDesc(Inst).getNumDefs());
  };
  for (const MCOperand &X : GetResults(A))
    for (const MCOperand &Y : GetResults(B))
      if (!MC.MRI->isConstant(X.getReg()) &&
          MC.MRI->regsOverlap(X.getReg(), Y.getReg()))
        return true;
  return false;
}

Error CodeChecker::checkOverwrite(size_t First, size_t Second,
                                  unsigned Gap) const {
  const InstrClass Early = getInstrClass(getDesc(*Code[First]));
  const InstrClass Late = getInstrClass(getDesc(*Code[Second]));
  const bool IsScoreboarded = Device.timing(Late).Scoreboarded;
  auto GetLanding = [&](const Processor &P) {
    return IsScoreboarded ? P.SourceReadLatency : P.timing(Late).Latency;
  };
  auto IsInOrder = [&](const Processor &P) {
    return Gap + GetLanding(P) > P.timing(Early).Latency;
  };
  if (IsInOrder(Device) || !IsInOrder(Built) ||
      !writeSameRegister(*Code[First], *Code[Second]))
    return Error::success();
  return createStringError(
      formatv("{0}, so the write at {1:x} could land before the one at {2:x}",
              toString(refuse(IsScoreboarded ? "SourceReadLatency"
                                             : getFigureName(Late, "Latency"),
                              GetLanding(Built), GetLanding(Device))),
              Second * InstructionBytes, First * InstructionBytes));
}

/// A faster machine can be unsafe too. If a move takes 4 cycles this is right,
/// but if it takes 2, the sum lands last:
///
///   dadd r2, r4, r6 {stall=5}    // 8 cycles
///   @p0 mov r2, 0
///
/// Nothing is in flight across a call or a return, so those end the search.
Error CodeChecker::checkOrderOfWrites(size_t First) const {
  const MCInstrDesc &Writer = getDesc(*Code[First]);
  const Timing &Time = Device.timing(getInstrClass(Writer));
  if (Time.Scoreboarded || Writer.getNumDefs() == 0)
    return Error::success();

  SmallDenseMap<size_t, unsigned, 16> LeastGap;
  SmallVector<std::pair<size_t, unsigned>> Work;
  auto Leave = [&](size_t Index, unsigned Gap) {
    const MCInst &Inst = *Code[Index];
    const MCInstrDesc &Desc = getDesc(Inst);
    Gap += ControlCode::decode(Inst.getOperand(getControlIndex(Desc)).getImm())
               .Stall;
    if (Desc.isBranch())
      Work.emplace_back(
          Index + Inst.getOperand(0).getImm() / int(InstructionBytes), Gap);
    if (isGuarded(Inst, Desc) || (!Desc.isBarrier() && !Desc.isCall()))
      Work.emplace_back(Index + 1, Gap);
  };
  for (Leave(First, 0); !Work.empty();) {
    auto [Index, Gap] = Work.pop_back_val();
    if (Index >= Code.size() || !Code[Index] ||
        Gap >= LeastGap.lookup_or(Index, Time.Latency))
      continue;
    LeastGap[Index] = Gap;
    if (Error E = checkOverwrite(First, Index, Gap))
      return E;
    Leave(Index, Gap);
  }
  return Error::success();
}

Error CodeChecker::run() const {
  for (const std::optional<MCInst> &Inst : Code) {
    if (!Inst)
      continue;
    if (auto Problem = checkInstruction(*Inst, *MC.MII, *MC.MRI, Device))
      return createStringError(formatv("at {0:x} in the code: {1}",
                                       (&Inst - Code.data()) * InstructionBytes,
                                       Problem->Message));
    if (!Device.HasInterlocks)
      if (Error E = checkLatencies(getDesc(*Inst)))
        return E;
  }
  for (size_t Index = 0; Index != Code.size(); ++Index)
    if (Code[Index] && !Device.HasInterlocks)
      if (Error E = checkOrderOfWrites(Index))
        return E;
  return Error::success();
}

Error mygpu::checkCompatibility(const CodeObject &Object,
                                const Processor &Built,
                                const Processor &Device) {
  if (Built.Id != Device.Id)
    return createStringError("the code object is for " + Built.Name +
                             ", but the device is " + Device.Name);
  for (auto [Name, Property] :
       {std::pair("WarpSize", &Processor::WarpSize),
        std::pair("HasInterlocks", &Processor::HasInterlocks),
        std::pair("HasMaskStack", &Processor::HasMaskStack)})
    if (Built.*Property != Device.*Property)
      return refuse(Name, Built.*Property, Device.*Property);
  for (const Kernel &K : Object.kernels())
    if (Error E = checkDescriptor(K.Descriptor, Device))
      return createStringError("in kernel '" + K.Name +
                               "': " + toString(std::move(E)));
  return CodeChecker(Object.sections()[CodeObject::CodeSection].Contents, Built,
                     Device)
      .run();
}
