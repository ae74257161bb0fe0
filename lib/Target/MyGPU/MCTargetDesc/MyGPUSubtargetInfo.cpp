//===-- MyGPUSubtargetInfo.cpp - A processor in LLVM's terms --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "MCTargetDesc/MyGPUMCTargetDesc.h"
#include "MCTargetDesc/MyGPUNameCache.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define GET_SUBTARGETINFO_MC_DESC
#include "MyGPUGenSubtargetInfo.inc"

/// A tool makes several subtargets, and a pipe can be read only once.
static std::unique_ptr<MemoryBuffer> FigureFile;

static cl::opt<std::string> FigurePath(
    "mygpu-figures", cl::value_desc("file"),
    cl::desc("Override the processor's figures with those of this file"),
    cl::callback([](const std::string &Path) {
      auto File = MemoryBuffer::getFile(Path);
      if (!File)
        reportFatalUsageError(Twine(Path) +
                              ": cannot read: " + File.getError().message());
      FigureFile = std::move(*File);
    }));

namespace {

/// MyGPUModel, with one processor's cycles where that has numbers of classes.
struct FilledModel {
  void fill(const Processor &P);

  std::string Name;
  MCSchedModel Model;
  std::vector<MCSchedClassDesc> Classes;
  std::vector<MCWriteProcResEntry> Intervals;
  std::vector<MCWriteLatencyEntry> Latencies;
  std::optional<SubtargetSubTypeKV> Description;
};

class MyGPUMCSubtargetInfo final : public MCSubtargetInfo {
public:
  MyGPUMCSubtargetInfo(const Triple &TT, StringRef Name, StringRef Features,
                       const SubtargetTables &T)
      : MCSubtargetInfo(TT, Name, Name, Features, T.Names, T.Features,
                        T.Processors, T.Intervals, T.Latencies, T.ReadAdvances,
                        nullptr, nullptr, nullptr) {}

  bool isCPUStringValid(StringRef Name) const override {
    return lookupProcessor(Name) != nullptr;
  }
};

} // namespace

static FeatureBitArray getFeatures(const Processor &P) {
  return std::array<uint64_t, MAX_SUBTARGET_WORDS>{
      uint64_t(P.supports(UniformClass)) << FeatureUniform |
      uint64_t(P.supports(MatrixClass)) << FeatureMatrix};
}

void FilledModel::fill(const Processor &P) {
  auto GetTiming = [&](unsigned Placeholder) {
    return P.timing(static_cast<InstrClass>(Placeholder - 1));
  };
  // The first entry of each table is not used.
  append_range(Intervals, MyGPUWriteProcResTable);
  for (MCWriteProcResEntry &Entry : drop_begin(Intervals))
    Entry.ReleaseAtCycle = GetTiming(Entry.ReleaseAtCycle).Interval;
  append_range(Latencies, MyGPUWriteLatencyTable);
  for (MCWriteLatencyEntry &Entry : drop_begin(Latencies))
    Entry.Cycles = GetTiming(Entry.Cycles).Latency;
  append_range(Classes, MyGPUModelSchedClasses);
  for (MCSchedClassDesc &Class : drop_begin(Classes))
    if (!Intervals[Class.WriteProcResIdx].ReleaseAtCycle)
      Class = Classes.front();

  Model = MyGPUModel;
  Model.LoadLatency = P.L2Latency;
  Model.SchedClassTable = Classes.data();
  Name = P.Name;
  Description = {Name.c_str(), getFeatures(P), FeatureBitArray({}), &Model};
}

SubtargetTables MyGPU::getSubtargetTables(const Processor &P) {
  static NameCache<FilledModel> Models;
  const FilledModel &Own =
      Models.get(P.Name, [&](FilledModel &New, StringRef) { New.fill(P); });
  return {MyGPUNames,           MyGPUFeatureKV,       *Own.Description,
          Own.Intervals.data(), Own.Latencies.data(), MyGPUReadAdvanceTable};
}

std::unique_ptr<MCSubtargetInfo>
MyGPU::createSubtargetInfo(const Triple &TT, const Processor &P,
                           StringRef Features) {
  return std::make_unique<MyGPUMCSubtargetInfo>(TT, P.Name, Features,
                                                getSubtargetTables(P));
}

const Processor &MyGPU::chooseProcessor(StringRef Name) {
  const Processor &Named = getProcessor(Name);
  if (FigurePath.empty())
    return Named;
  Expected<const Processor &> Chosen = applyFigures(Named.Name, *FigureFile);
  if (!Chosen)
    reportFatalUsageError(Chosen.takeError());
  return *Chosen;
}

MCSubtargetInfo *MyGPU::chooseSubtargetInfo(const Triple &TT, StringRef Name,
                                            StringRef Features) {
  if (Name == "help")
    return createMyGPUMCSubtargetInfoImpl(TT, Name, Name, Features);
  return createSubtargetInfo(TT, chooseProcessor(Name), Features).release();
}
