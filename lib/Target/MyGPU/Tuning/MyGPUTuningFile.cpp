//===-- MyGPUTuningFile.cpp - Read and write tuning files -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUTuningFile.h"
#include "MCTargetDesc/MyGPUJSON.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::MyGPU;

static constexpr unsigned FormatVersion = 1;

static Expected<BranchCounts> readCounts(const JSONNode &Counts) {
  if (Error E = Counts.checkKeys({"code", "branches"}))
    return E;
  BranchCounts Result;
  JSONNode Code = Counts.member("code"), Branches = Counts.member("branches");
  if (Code.string().getAsInteger(16, Result.Code))
    return Code.expected("a string of up to 16 hexadecimal digits");
  if (!Branches.array())
    return Branches.expected("a list");
  for (size_t Index : seq(Branches.array()->size())) {
    JSONNode Ways = Branches.element(Index);
    if (!Ways.array() || Ways.array()->size() < 2)
      return Ways.fail("expected a list of two or more counts");
    auto &Branch = Result.Branches.emplace_back();
    for (auto [Way, Value] : enumerate(*Ways.array())) {
      std::optional<int64_t> Count = Value.getAsInteger();
      if (!Count || *Count < 0)
        return Ways.element(Way).expected("a whole number from 0 up");
      Branch.push_back(*Count);
    }
  }
  return Result;
}

static Expected<KernelTuning> readKernel(const JSONNode &Kernel,
                                         const Processor &Machine) {
  if (Error E = Kernel.checkKeys({"registers", "schedule", "unroll", "counts"}))
    return E;
  KernelTuning Result;
  if (Error E = Kernel.member("registers")
                    .readNumber(MinRegisterBudget, Machine.RegistersPerThread,
                                Result.Registers))
    return E;
  if (Error E =
          Kernel.member("unroll").readNumber(1, MaxUnrollFactor, Result.Unroll))
    return E;
  if (JSONNode Schedule = Kernel.member("schedule"); Schedule.Value) {
    if (!is_contained(ScheduleNames, Schedule.string()))
      return Schedule.expected("one of " + join(ArrayRef(ScheduleNames), ", "));
    Result.Schedule = Schedule.string();
  }
  if (JSONNode Counts = Kernel.member("counts"); Counts.Value)
    if (Error E = readCounts(Counts).moveInto(Result.Counts))
      return E;
  return Result;
}

static Expected<TuningFile> readFile(StringRef Path, const Processor &Machine) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read: " + Buffer.getError().message());
  Expected<json::Value> Parsed = parseJSON((*Buffer)->getBuffer());
  if (!Parsed)
    return Parsed.takeError();

  // A later format may have other keys, so its version is the news.
  JSONNode Root = {&*Parsed, ""};
  if (!Root.object())
    return Root.expected("an object");
  if (Root.object()->getInteger("version") != FormatVersion)
    return Root.member("version").expected(Twine(FormatVersion));
  if (Error E = Root.checkKeys({"version", "processor", "kernels"}))
    return E;
  if (JSONNode Stated = Root.member("processor");
      Stated.string() != Machine.Name)
    return Stated.expected("\"" + Machine.Name +
                           "\", which the code is built for");

  JSONNode Kernels = Root.member("kernels");
  if (!Kernels.object())
    return Kernels.expected("an object");
  TuningFile Result = {Machine.Name.str()};
  for (StringRef Name : Kernels.keys())
    if (Error E = readKernel(Kernels.member(Name), Machine)
                      .moveInto(Result.Kernels[Name.str()]))
      return E;
  return Result;
}

Expected<TuningFile> TuningFile::read(StringRef Path, StringRef Processor) {
  Expected<TuningFile> Result = readFile(Path, getProcessor(Processor));
  if (!Result)
    return createStringError(Path + ": " + toString(Result.takeError()));
  return Result;
}

Expected<BranchCounts> BranchCounts::parse(StringRef Text) {
  Expected<json::Value> Parsed = parseJSON(Text);
  if (!Parsed)
    return Parsed.takeError();
  return readCounts({&*Parsed, ""});
}

std::string BranchCounts::str() const {
  json::Array Lists;
  for (const auto &Ways : Branches)
    Lists.push_back(json::Array(Ways));
  return formatv("{0}", json::Value(json::Object{
                            {"code", utohexstr(Code, /*LowerCase=*/true)},
                            {"branches", std::move(Lists)}}));
}

static void writeKernel(json::OStream &JSON, const KernelTuning &Kernel) {
  if (Kernel.Registers)
    JSON.attribute("registers", *Kernel.Registers);
  if (Kernel.Schedule)
    JSON.attribute("schedule", *Kernel.Schedule);
  if (Kernel.Unroll)
    JSON.attribute("unroll", *Kernel.Unroll);
  // Nobody edits these, so they take one line and not hundreds.
  if (Kernel.Counts) {
    JSON.attributeBegin("counts");
    JSON.rawValue(Kernel.Counts->str());
    JSON.attributeEnd();
  }
}

std::string TuningFile::str() const {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream JSON(OS, /*IndentSize=*/2);
  JSON.object([&] {
    JSON.attribute("version", FormatVersion);
    JSON.attribute("processor", Processor);
    JSON.attributeObject("kernels", [&] {
      for (const auto &Entry : Kernels)
        JSON.attributeObject(Entry.first,
                             [&] { writeKernel(JSON, Entry.second); });
    });
  });
  return Text + '\n';
}
