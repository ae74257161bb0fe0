//===-- MyGPUSubtarget.cpp - One processor --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUSubtarget.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;

#define DEBUG_TYPE "mygpu-subtarget"

#define GET_SUBTARGETINFO_TARGET_DESC
#include "MyGPUGenSubtargetInfo.inc"

static cl::opt<unsigned> MaxRegisters(
    "mygpu-max-registers", cl::init(UINT_MAX), cl::value_desc("N"),
    cl::desc("Use no more than N registers for each thread (16 at least)"));

static cl::opt<unsigned> ForcedBudget(
    "mygpu-register-budget", cl::Hidden,
    cl::desc("Schedule for this many registers, whatever the estimates say"));

MyGPUSubtarget::MyGPUSubtarget(const TargetMachine &TM,
                               const MyGPU::Processor &Proc, StringRef Features,
                               bool Tuned)
    : MyGPUSubtarget(TM, Proc, MyGPU::getSubtargetTables(Proc), Features,
                     Tuned) {}

MyGPUSubtarget::MyGPUSubtarget(const TargetMachine &TM,
                               const MyGPU::Processor &Proc,
                               const MyGPU::SubtargetTables &T,
                               StringRef Features, bool Tuned)
    : TargetSubtargetInfo(TM.getTargetTriple(), Proc.Name, Proc.Name, "",
                          T.Names, T.Features, T.Processors, T.Intervals,
                          T.Latencies, T.ReadAdvances, nullptr, nullptr,
                          nullptr),
      Proc(Proc), Tuned(Tuned), InstrInfo(*this), Lowering(TM, *this) {
  const FeatureBitset OfProcessor = getFeatureBits();
  ParseSubtargetFeatures(Proc.Name, Proc.Name, Features);
  for (const SubtargetFeatureKV &Feature : getAllProcessorFeatures())
    if (hasFeature(Feature.Value) && !OfProcessor[Feature.Value])
      reportFatalUsageError(Twine(Proc.Name) +
                            " cannot be given the feature '" + Feature.Key +
                            "'");
  if (MaxRegisters < MyGPU::ConventionRegisters)
    reportFatalUsageError("-mygpu-max-registers must be at least " +
                          Twine(MyGPU::ConventionRegisters));
}

unsigned MyGPUSubtarget::getRegisterLimit(const Function &F) const {
  unsigned Limit = std::min<unsigned>(Proc.RegistersPerThread, MaxRegisters);
  if (std::optional<unsigned> Cap = MyGPU::getMaxRegisters(F))
    Limit = std::min(Limit, *Cap);
  if (std::optional<unsigned> Threads = MyGPU::getMaxThreads(F)) {
    unsigned Warps = divideCeil(*Threads, Proc.WarpSize) *
                     MyGPU::getMinBlocks(F).value_or(1);
    Limit = std::min(Limit, Proc.getRegistersForWarps(Warps));
  }
  return std::max(Limit, MyGPU::ConventionRegisters);
}

std::optional<unsigned>
MyGPUSubtarget::getForcedBudget(const Function &F) const {
  return ForcedBudget ? std::optional<unsigned>(ForcedBudget)
                      : MyGPU::getCountAttribute(F, MyGPU::RegisterBudgetAttr);
}

void MyGPUSubtarget::overrideSchedPolicy(MachineSchedPolicy &Policy,
                                         const SchedRegion &) const {
  // Without lane masks, writes to the parts of a tuple would be ordered.
  Policy.ShouldTrackPressure = true;
  Policy.ShouldTrackLaneMasks = true;
  Policy.OnlyTopDown = false;
  Policy.OnlyBottomUp = false;
}

void MyGPUSubtarget::adjustSchedDependency(SUnit *Def, int, SUnit *Use,
                                           int UseOpIdx, SDep &Dep,
                                           const TargetSchedModel *) const {
  if (Dep.getKind() != SDep::Data || !Def->isInstr() || !Use->isInstr() ||
      UseOpIdx < 0 || Def->getInstr()->isTransient())
    return;
  const MachineInstr &Reader = *Use->getInstr();
  Dep.setLatency(InstrInfo.getReadLatency(
      *Def->getInstr(), Reader,
      UseOpIdx == MyGPUInstrInfo::getGuardIndex(Reader)));
}
