//===-- MyGPUTargetMachine.cpp - The target machine -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUTargetMachine.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPURelocatable.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"

using namespace llvm;

static cl::opt<bool>
    EnableTuning("mygpu-tuning", cl::init(true),
                 cl::desc("Use MyGPU's own scheduling and allocation tuning; "
                          "without it, LLVM's generic passes do that work"));

namespace {
/// In a whole program, code and data each stay in few sections, whatever their
/// linkage: debug information counts from the one .text. The linker keeps or
/// drops whole sections, so for it each function and variable has its own.
class MyGPUObjectFile final : public TargetLoweringObjectFileELF {
  MCSection *getCommonSection(SectionKind Kind) const {
    if (Kind.isText())
      return TextSection;
    if (Kind.isReadOnly() || Kind.isReadOnlyWithRel())
      return ReadOnlySection;
    return Kind.isBSS() || Kind.isCommon() ? BSSSection : DataSection;
  }
  MCSection *SelectSectionForGlobal(const GlobalObject *GO, SectionKind Kind,
                                    const TargetMachine &TM) const override {
    if (!MyGPU::isRelocatable(*GO->getParent()))
      return getCommonSection(Kind);
    const bool IsShared = GO->getAddressSpace() == MyGPU::SharedSpace;
    const auto &Like = static_cast<const MCSectionELF &>(
        IsShared ? *BSSSection : *getCommonSection(Kind));
    // A launcher may name such a variable, though no code does.
    const auto *Variable = dyn_cast<GlobalVariable>(GO);
    const bool IsKept =
        Variable && !IsShared &&
        (Variable->isExternallyInitialized() || !GO->isDiscardableIfUnused());
    const Comdat *Group = GO->getComdat();
    if (Group && Group->getSelectionKind() == Comdat::NoDeduplicate)
      Group = nullptr;
    return getContext().getELFSection(
        (IsShared ? MyGPU::SharedSectionPrefix : Like.getName() + ".") +
            TM.getSymbol(GO)->getName(),
        Like.getType(),
        Like.getFlags() | (Group ? ELF::SHF_GROUP : 0) |
            (IsKept ? ELF::SHF_GNU_RETAIN : 0),
        /*EntrySize=*/0, Group ? Group->getName() : "", /*IsComdat=*/Group);
  }
  MCSection *getExplicitSectionGlobal(const GlobalObject *GO, SectionKind Kind,
                                      const TargetMachine &TM) const override {
    return SelectSectionForGlobal(GO, Kind, TM);
  }
};
} // namespace

MyGPUTargetMachine::MyGPUTargetMachine(const Target &T, const Triple &TT,
                                       StringRef CPU, StringRef Features,
                                       const TargetOptions &Options,
                                       std::optional<Reloc::Model>,
                                       std::optional<CodeModel::Model>,
                                       CodeGenOptLevel Level, bool)
    : CodeGenTargetMachineImpl(T, mygpu::DataLayoutString,
                               Triple(mygpu::TargetTriple), CPU, Features,
                               Options, Reloc::Static, CodeModel::Small, Level),
      ObjectFile(std::make_unique<MyGPUObjectFile>()),
      Subtarget(*this, MyGPU::chooseProcessor(CPU), Features,
                EnableTuning && Level != CodeGenOptLevel::None) {
  MyGPU::refuseForeignTriple(TT);
  // Passes on IR find the figures by this name.
  if (CPU != "help")
    TargetCPU = Subtarget.getProcessor().Name;
  // Otherwise a lane would run on into whatever comes next.
  this->Options.TrapUnreachable = true;
  this->Options.NoTrapAfterNoreturn = true;
  initAsmInfo();
}

MyGPUTargetMachine::~MyGPUTargetMachine() = default;

Error MyGPUTargetMachine::buildCodeGenPipeline(ModulePassManager &,
                                               raw_pwrite_stream &,
                                               raw_pwrite_stream *,
                                               CodeGenFileType,
                                               const CGPassBuilderOption &,
                                               PassInstrumentationCallbacks *) {
  return createStringError("MyGPU generates code with the legacy pass manager "
                           "only; leave out -enable-new-pm");
}

bool MyGPUTargetMachine::isNoopAddrSpaceCast(unsigned From, unsigned To) const {
  auto IsFlat = [](unsigned Space) {
    return Space != MyGPU::SharedSpace && Space != MyGPU::PrivateSpace;
  };
  return IsFlat(From) && IsFlat(To);
}

MachineFunctionInfo *MyGPUTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *STI) const {
  return MachineFunctionInfo::create<MyGPUMachineFunctionInfo>(Allocator, F,
                                                               STI);
}

yaml::MachineFunctionInfo *
MyGPUTargetMachine::createDefaultFuncInfoYAML() const {
  return new yaml::MyGPUMachineFunctionInfo();
}

yaml::MachineFunctionInfo *
MyGPUTargetMachine::convertFuncInfoToYAML(const MachineFunction &MF) const {
  auto *Info = new yaml::MyGPUMachineFunctionInfo();
  const auto &Own = *MF.getInfo<MyGPUMachineFunctionInfo>();
  Info->RegisterBudget = Own.RegisterBudget;
  Info->HasSpillCode = Own.HasSpillCode;
  Info->SharedSpillsEnd = Own.SharedSpillsEnd;
  return Info;
}

bool MyGPUTargetMachine::parseMachineFunctionInfo(
    const yaml::MachineFunctionInfo &Parsed, PerFunctionMIParsingState &State,
    SMDiagnostic &, SMRange &) const {
  auto &Own = *State.MF.getInfo<MyGPUMachineFunctionInfo>();
  const auto &Info =
      static_cast<const yaml::MyGPUMachineFunctionInfo &>(Parsed);
  Own.RegisterBudget =
      std::min(Own.RegisterBudget, Info.RegisterBudget.value_or(UINT_MAX));
  Own.HasSpillCode = Info.HasSpillCode;
  Own.SharedSpillsEnd = Info.SharedSpillsEnd;
  return false;
}
