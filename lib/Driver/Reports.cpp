//===-- Reports.cpp - What the user is told of device code ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reports.h"
#include "CodeObject/ObjectFile.h"
#include "Driver/Device/DeviceCompiler.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::opt;
using namespace mygpu;
using namespace mygpu::options;

static Expected<std::string> readPattern(const ArgList &Args, ID Option) {
  const Arg *A = Args.getLastArg(Option);
  if (!A)
    return "";
  if (std::string Why; !Regex(A->getValue()).isValid(Why))
    return createStringError(getWrittenName(*A) +
                             " takes a regular expression, not '" +
                             A->getValue() + "': " + Why);
  return A->getValue();
}

Expected<Reports> Reports::read(const ArgList &Args) {
  Reports Result;
  for (auto [Option, Name] :
       {std::pair(OPT_Rpass, "-pass-remarks="),
        std::pair(OPT_Rpass_missed, "-pass-remarks-missed="),
        std::pair(OPT_Rpass_analysis, "-pass-remarks-analysis=")}) {
    Expected<std::string> Pattern = readPattern(Args, Option);
    if (!Pattern)
      return Pattern.takeError();
    if (!Pattern->empty())
      Result.RemarkOptions.push_back(Name + *Pattern);
  }
  // hipcc's way to ask is by the name of a pass of AMD's.
  Result.ShowsResources = Args.hasArg(OPT_res_usage) ||
                          Regex(Args.getLastArgValue(OPT_Rpass_analysis))
                              .match("kernel-resource-usage");

  const Arg *Last =
      Args.getLastArg(OPT_save_record, OPT_record_format, OPT_record_file,
                      OPT_record_passes, OPT_no_save_record);
  Result.SavesRecord = Last && !Last->getOption().matches(OPT_no_save_record);
  Result.RecordFile = Args.getLastArgValue(OPT_record_file);
  Result.RecordFormat = Args.getLastArgValue(OPT_record_format, "yaml");
  if (Result.RecordFormat != "yaml" && Result.RecordFormat != "bitstream")
    return createStringError("an optimization record is yaml or bitstream, "
                             "not '" +
                             Result.RecordFormat + "'");
  // LLVM would try to point to the record from a section, which ELF lacks.
  if (Result.SavesRecord && Result.RecordFormat == "bitstream")
    Result.RemarkOptions.emplace_back("-remarks-section=false");
  if (Error E =
          readPattern(Args, OPT_record_passes).moveInto(Result.RecordPasses))
    return E;
  return Result;
}

void Reports::requestRecord(DeviceCompiler &Compiler) const {
  if (SavesRecord)
    Compiler.recordRemarks(RecordFormat, RecordPasses);
}

std::string Reports::getRecordFile(StringRef Output, StringRef Side) const {
  StringRef Named = RecordFile.empty() ? Output : RecordFile;
  StringRef Extension = sys::path::extension(Named);
  return (Named.drop_back(Extension.size()) + (Side.empty() ? "" : ".") + Side +
          (RecordFile.empty() ? ".opt." + RecordFormat : Extension.str()))
      .str();
}

Error Reports::printResources(MemoryBufferRef Code) const {
  if (!ShowsResources)
    return Error::success();
  Expected<std::unique_ptr<ObjectFile>> Object = ObjectFile::read(Code);
  if (!Object)
    return Object.takeError();
  for (const InputFunction &F : (*Object)->Functions) {
    // With -fgpu-rdc, our header adds a kernel, and clang a suffix to the name
    // of each static one.
    const std::string Name = demangle(F.Symbol->Name.split(".intern.").first);
    if (StringRef(Name).starts_with("__mygpu_"))
      continue;
    const MyGPUDescriptor &Used = F.Descriptor;
    errs() << formatv(
        "{0}: remark: {1} '{2}' on {3} uses {4} registers, {5} bytes of "
        "spills, {6}{7} bytes of stack and {8} bytes of shared memory{9}\n",
        Code.getBufferIdentifier(), F.IsKernel ? "kernel" : "function", Name,
        (*Object)->CPU->Name, Used.Registers, Used.SpillBytes,
        Used.StackIsEstimate ? "an estimated " : "", Used.StackBytes,
        Used.SharedBytes, (*Object)->IsUnlinked ? ", before linking" : "");
  }
  return Error::success();
}
