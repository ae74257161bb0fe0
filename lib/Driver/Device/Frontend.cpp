//===-- Frontend.cpp - From input files to one module ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceCompiler.h"
#include "Driver/Workarounds/AssumeAligned.h"
#include "Import/MyGPUImport.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPUFunctionAttributes.h"
#include "OpenCLLanguage.h"
#include "PTX/PTX.h"
#include "Pipeline/MyGPUWholeProgram.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu;

static constexpr char LLVMLink[] = MYGPU_LLVM_TOOLS_DIR "/llvm-link";

/// NVPTX is the carrier. Its -O0 would mark everything optnone, and its passes
/// would use its own cost model, so clang gets -O2 and runs none of them.
static constexpr StringLiteral CommonOptions[] = {
    "--cuda-feature=+ptx80",
    "-nogpulib",
    "-O2",
    "-Xclang=-disable-llvm-passes",
    "-D__MYGPU__",
    "-emit-llvm",
    "-c"};

/// For CUDA and HIP. An installed toolkit must not change what clang does, and
/// the SDK's version chooses which function a launch in host code names.
static constexpr StringLiteral OffloadOptions[] = {
    "--offload-targets=nvptx64-nvidia-cuda", "--offload-arch=sm_80",
    "--cuda-path=/nonexistent", "-nogpuinc", "-fno-math-errno",
    // Programs drop results that were never returned. Clang would take such
    // paths for unreachable.
    "-fno-strict-return",
    // The device's `new` gives null when the heap is full.
    "-fcheck-new",
    // As with nvcc, a pass need not resolve the calls in the other side's code.
    // Programs make functions __device__ only if __CUDA_ARCH__ is defined.
    "-fgpu-defer-diag", "-Xclang=-target-sdk-version=12.0",
    "-Xclang=-fcuda-allow-variadic-functions"};

Expected<std::unique_ptr<Module>>
DeviceCompiler::readIR(MemoryBufferRef Buffer) {
  StringRef Path = Buffer.getBufferIdentifier();
  BeingRead = Path;
  Recovery->DumpStackAndCleanupOnFailure = false;
  scope_exit Done([&] {
    BeingRead.reset();
    Recovery->DumpStackAndCleanupOnFailure = true;
  });

  // The layout must be ours before the reader fills in missing alignments.
  SMDiagnostic Diagnostic;
  std::string StatedLayout;
  std::unique_ptr<Module> M =
      parseIR(Buffer, Diagnostic, Context,
              ParserCallbacks([&](StringRef, StringRef Stated) {
                StatedLayout = Stated;
                return DataLayoutString;
              }));
  if (!M) {
    Log.report(Diagnostic);
    return make_error<ReportedError>();
  }

  const Triple &TT = M->getTargetTriple();
  if (TT.getArch() != Triple::UnknownArch &&
      !(TT.isArch64Bit() && TT.isLittleEndian()))
    return makeError(Path, "the IR is for " + TT.str() +
                               ", which is not 64-bit and little-endian");
  M->setTargetTriple(TM->getTargetTriple());

  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(*M, &OS))
    return makeError(Path, "invalid IR: " + StringRef(Faults).rtrim());
  MyGPU::importLayout(*M, StatedLayout);
  if (Error E = Log.check())
    return E;
  return M;
}

Expected<DeviceCompiler::Unit> DeviceCompiler::loadPTX(const Input &Source,
                                                       unsigned Number) {
  Unit Loaded = {std::make_unique<Module>(Source.Name, Context),
                 getStepFile(Twine(Number)), Source.Name};
  Command Words = {getPrefix().str() + "/bin/mygpu-cc", "-emit-unlinked",
                   "-xptx"};
  if (Options.LineTables)
    Words.emplace_back("-g");
  const bool MayFuse =
      !is_contained(Options.FrontendOptions, "-ffp-contract=off");
  if (!MayFuse)
    Words.emplace_back("-fmad=false");
  append_values(Words, Source.Name, "-o", Loaded.File);
  printStep(Words);

  Loaded.IR->setDataLayout(DataLayoutString);
  Loaded.IR->setTargetTriple(TM->getTargetTriple());
  SMDiagnostic Diagnostic;
  if (ptx::translateModule(getBuffer(Source), *Loaded.IR, Diagnostic,
                           {Options.LineTables, MayFuse}))
    return Loaded;
  Log.report(Diagnostic);
  return make_error<ReportedError>();
}

std::string mygpu::getHeaderFolder() {
  return getPrefix().str() + "/lib/mygpu/include";
}

static unsigned getWarpSize(StringRef Processor) {
  return MyGPU::getProcessor(Processor).WarpSize;
}

Command mygpu::getOffloadOptions(Language Lang, StringRef Processor) {
  Command Words(std::begin(OffloadOptions), std::end(OffloadOptions));
  Words.emplace_back(Lang == Language::CUDA ? "-xcuda" : "-xhip");
  Words.push_back("-D__MYGPU_WARP_SIZE__=" + utostr(getWarpSize(Processor)));
  append_values(Words, "-include",
                getHeaderFolder() + "/internal/mygpu_device.h");
  // For HIP on this carrier, clang omits the device's <new> and <algorithm>.
  append_values(Words, "-isystem", MYGPU_CLANG_WRAPPERS);
  return Words;
}

Command DeviceCompiler::getClangCommand(Language Lang) const {
  const unsigned WarpSize = getWarpSize(Options.Processor);
  Command Words = {MYGPU_CLANG};
  auto Add = [&](ArrayRef<StringLiteral> More) {
    Words.insert(Words.end(), More.begin(), More.end());
  };
  Add(CommonOptions);
  append_values(Words, "-isystem", getHeaderFolder());
  if (Lang == Language::OpenCL) {
    addOpenCLOptions(Words);
    Add(AssumeAlignedMacro);
  } else {
    append_range(Words, getOffloadOptions(Lang, Options.Processor));
    Words.emplace_back("--offload-device-only");
    // Clang folds warpSize, so any function may depend on it.
    addFunctionAttribute(Words, MyGPU::WarpSizeAttr + "=" + Twine(WarpSize));
  }
  // Otherwise clang folds a cast of a large constant to poison.
  Words.emplace_back("-fno-strict-float-cast-overflow");
  addFunctionAttribute(Words, MyGPU::SaturatingCastsAttr);
  if (Options.LineTables)
    append_values(Words, "-Xclang=-debug-info-kind=line-tables-only",
                  "-Xclang=-dwarf-version=5", "-Xclang=-gno-call-site-info");
  // Code for 32 lanes is refused by its line.
  else if (WarpSize != MyGPU::NVVMWarpSize)
    Words.emplace_back(KeepLinesOption);
  // The library's sqrt was compiled without this option.
  if (is_contained(Options.FrontendOptions,
                   "-cl-fp32-correctly-rounded-divide-sqrt"))
    addFunctionAttribute(Words, MyGPU::SquareRootAttr + "=exact");
  // The headers in memory lie over the current folder.
  if (!Options.Headers.empty())
    Words.emplace_back("-I.");
  append_range(Words, Options.FrontendOptions);
  if (Lang == Language::OpenCL)
    settleOpenCLVersion(Words);
  return Words;
}

Expected<DeviceCompiler::Unit> DeviceCompiler::load(const Input &Source,
                                                    unsigned Number) {
  if (Source.Lang == Language::PTX)
    return loadPTX(Source, Number);
  Unit Loaded = {nullptr, getStepFile(Twine(Number)), Source.Name};
  bool IsIR = Source.Lang == Language::IR;
  Command Words = IsIR ? startCommand("opt") : getClangCommand(Source.Lang);
  std::string Path = IsIR ? Source.Name : getPathForClang(Source.Name);
  // A profile can find the text of a source in memory nowhere else.
  if (!IsIR && Options.LineTables && !sys::fs::is_regular_file(Path))
    Words.emplace_back("-Xclang=-gembed-source");
  append_values(Words, Path, "-o", Loaded.File);
  printStep(Words);

  MemoryBufferRef Buffer = getBuffer(Source);
  SmallString<0> Bitcode;
  if (!IsIR) {
    if (Error E = Clang.run(Words, Source, Bitcode))
      return E;
    Buffer = MemoryBufferRef(Bitcode, Source.Name);
  }
  if (Error E = readIR(Buffer).moveInto(Loaded.IR))
    return E;
  if (Source.Lang == Language::OpenCL)
    assumeSubGroupSize(*Loaded.IR, getWarpSize(Options.Processor));
  return Loaded;
}

CompileResult DeviceCompiler::preprocess() {
  return runSafely([&](raw_svector_ostream &OS) -> Error {
    for (const Input &Source : Inputs) {
      Command Words = getClangCommand(Source.Lang);
      append_values(Words, "-Qunused-arguments", "-E",
                    getPathForClang(Source.Name), "-o", Output);
      printStep(Words);
      if (Error E = Clang.run(Words, Source, OS.buffer()))
        return E;
    }
    return Error::success();
  });
}

/// llvm-link starts from this. The order of globals and the object's file
/// symbol both show it.
static std::unique_ptr<Module> createComposite(LLVMContext &Context) {
  return std::make_unique<Module>("llvm-link", Context);
}

Expected<DeviceCompiler::Unit>
DeviceCompiler::linkUnits(MutableArrayRef<Unit> Units) {
  if (Units.size() == 1)
    return std::move(Units.front());

  // LLVM's linker would name neither file.
  StringMap<StringRef> Homes;
  for (const Unit &U : Units)
    for (const GlobalValue &GV : U.IR->global_values())
      if (GV.hasExternalLinkage() && !GV.isDeclaration() && !GV.hasComdat())
        if (auto [First, IsNew] = Homes.try_emplace(GV.getName(), U.Name);
            !IsNew && !HasOtherName)
          return makeError(U.Name, "duplicate symbol '" +
                                       demangle(GV.getName()) + "', which " +
                                       First->second + " defines too");

  Unit Linked = {createComposite(Context), getStepFile("linked")};
  Command Words = {LLVMLink, "--suppress-warnings"};
  Linker Link(*Linked.IR);
  for (Unit &U : Units) {
    Words.push_back(U.File);
    if (Link.linkInModule(std::move(U.IR)))
      return Log.check();
  }
  append_values(Words, "-o", Linked.File);
  printStep(Words);
  return Linked;
}

Expected<DeviceCompiler::Unit> DeviceCompiler::linkLibraries(Unit Program) {
  std::set<std::string> Paths = MyGPU::findBuiltinFiles(
      *Program.IR, getPrefix().str() + "/lib/" + MyGPU::BuiltinFolder);
  if (Paths.empty())
    return Program;

  Unit Linked = {createComposite(Context), getStepFile("complete")};
  Command Words = {LLVMLink, "--suppress-warnings", "--only-needed",
                   "--internalize", Program.File};
  if (Linker::linkModules(*Linked.IR, std::move(Program.IR)))
    return Log.check();

  for (const std::string &Path : Paths) {
    if (Error E = MyGPU::linkBuiltinFile(*Linked.IR, Path))
      return E;
    Words.push_back(Path);
  }
  append_values(Words, "-o", Linked.File);
  printStep(Words);
  return Linked;
}
