//===-- Frontend.cpp - From input files to one module ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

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

static constexpr StringLiteral OpenCLOptions[] = {
    "-xcl",
    "--target=nvptx64--",
    "-march=sm_80",
    "-cl-std=CL1.2",
    ("-Xclang=-cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics,"
     "+cl_khr_int64_extended_atomics"),
    "-Wno-error=incompatible-pointer-types",
    "-U__NVPTX__",
    "-U__PTX__",
    "-U__CUDA_ARCH__",
    "-D__OPENCL_VERSION__=120",
    "-DFP_FAST_FMAF",
    "-DFP_FAST_FMA"};

/// For CUDA and HIP. An installed toolkit must not change what clang does, and
/// the SDK's version chooses which function a launch in host code names.
static constexpr StringLiteral OffloadOptions[] = {
    "--offload-targets=nvptx64-nvidia-cuda",
    "--offload-arch=sm_80",
    "--offload-device-only",
    "--cuda-path=/nonexistent",
    "-nogpuinc",
    "-fno-math-errno",
    "-Xclang=-target-sdk-version=12.0",
    "-Xclang=-fcuda-allow-variadic-functions"};

static Error makeError(const SMDiagnostic &Diagnostic) {
  std::string Text;
  raw_string_ostream OS(Text);
  Diagnostic.print(nullptr, OS, /*ShowColors=*/false);
  return createStringError(StringRef(Text).rtrim());
}

Expected<Compilation::Unit> Compilation::readIR(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readInput(Path);
  if (!Buffer)
    return Buffer.takeError();

  // The layout must be ours before the reader fills in missing alignments.
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseIR(
      **Buffer, Diagnostic, Context,
      ParserCallbacks([](StringRef, StringRef) { return DataLayoutString; }));
  if (!M)
    return ::makeError(Diagnostic);

  const Triple &TT = M->getTargetTriple();
  if (TT.getArch() != Triple::UnknownArch &&
      !(TT.isArch64Bit() && TT.isLittleEndian()))
    return makeError(Path, "the IR is for " + TT.str() +
                               ", which is not 64-bit and little-endian");
  M->setTargetTriple(TM->getTargetTriple());

  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(*M, &OS))
    return makeError(Path, "invalid IR: " + StringRef(Faults).rtrim());
  return Unit{std::move(M), Path.str()};
}

Compilation::Command Compilation::getClangCommand(StringRef Extension) const {
  Command Words = {MYGPU_CLANG};
  auto Add = [&](ArrayRef<StringLiteral> More) {
    Words.insert(Words.end(), More.begin(), More.end());
  };
  Add(CommonOptions);
  if (Extension == ".cl") {
    Add(OpenCLOptions);
  } else {
    Add(OffloadOptions);
    Words.emplace_back(Extension == ".cu" ? "-xcuda" : "-xhip");
    std::string Headers = Options.Prefix + "/lib/mygpu/include";
    append_values(Words, "-isystem", Headers, "-include",
                  Headers + "/mygpu_device.h");
  }
  if (Options.LineTables)
    append_values(Words, "-Xclang=-debug-info-kind=line-tables-only",
                  "-Xclang=-dwarf-version=5");
  // The library's sqrt was compiled without this option.
  if (is_contained(Options.FrontendOptions,
                   "-cl-fp32-correctly-rounded-divide-sqrt"))
    Words.emplace_back("-Dsqrt(x)=__builtin_elementwise_sqrt(x)");
  append_range(Words, Options.FrontendOptions);
  return Words;
}

Expected<Compilation::Unit> Compilation::compileSource(StringRef Path,
                                                       unsigned Number) {
  if (std::error_code EC = sys::fs::access(Path, sys::fs::AccessMode::Exist))
    return makeError(Path, "cannot read: " + EC.message());

  Command Words = getClangCommand(getExtension(Path));
  std::string StepFile = getStepFile(Twine(Number));
  append_values(Words, Path.str(), "-o", StepFile);
  printStep(Words);

  SmallString<64> Temporary;
  if (std::error_code EC =
          sys::fs::createTemporaryFile("mygpu", "bc", Temporary))
    return makeError(Path, "cannot make a temporary file: " + EC.message());
  FileRemover Remover(Temporary);
  Words.back() = Temporary.str();

  std::string Why;
  int Status =
      sys::ExecuteAndWait(Words.front(), to_vector_of<StringRef>(Words),
                          std::nullopt, {}, 0, 0, &Why);
  if (Status < 0)
    return makeError(Path, "cannot run " + Words.front() + ": " + Why);
  if (Status)
    return make_error<ReportedError>();

  Expected<Unit> Result = readIR(Temporary);
  if (Result) {
    Result->IR->setModuleIdentifier(Path);
    Result->File = StepFile;
  }
  return Result;
}

Expected<Compilation::Unit> Compilation::load(StringRef Path, unsigned Number) {
  std::string Extension = getExtension(Path);
  if (is_contained({".cl", ".cu", ".hip"}, Extension))
    return compileSource(Path, Number);
  if (Extension != ".ll" && Extension != ".bc" && Path != "-")
    return makeError(
        Path, "unknown kind of input; expected .cl, .cu, .hip, .ll, .bc or .s");

  Expected<Unit> Result = readIR(Path);
  if (Result) {
    Result->File = getStepFile(Twine(Number));
    Command Words = startCommand("opt");
    append_values(Words, Path.str(), "-o", Result->File);
    printStep(Words);
  }
  return Result;
}

/// llvm-link starts from this. The order of globals and the object's file
/// symbol both show it.
static std::unique_ptr<Module> createComposite(LLVMContext &Context) {
  return std::make_unique<Module>("llvm-link", Context);
}

Expected<Compilation::Unit>
Compilation::linkUnits(MutableArrayRef<Unit> Units) {
  if (Units.size() == 1)
    return std::move(Units.front());

  Unit Linked = {createComposite(Context), getStepFile("linked")};
  Command Words = {LLVMLink, "--suppress-warnings"};
  Linker Link(*Linked.IR);
  for (Unit &U : Units) {
    Words.push_back(U.File);
    if (Link.linkInModule(std::move(U.IR)))
      return takeDiagnosedError();
  }
  append_values(Words, "-o", Linked.File);
  printStep(Words);
  return Linked;
}

/// OpenCL's built-ins are overloaded, so their names are mangled.
static bool mayNeedBuiltins(const Module &M) {
  return any_of(M, [](const Function &F) {
    return F.isDeclaration() && !F.use_empty() && F.getName().starts_with("_Z");
  });
}

Expected<Compilation::Unit> Compilation::linkLibraries(Unit Program) {
  if (!mayNeedBuiltins(*Program.IR))
    return Program;

  Unit Linked = {createComposite(Context), getStepFile("complete")};
  Command Words = {LLVMLink, "--suppress-warnings", "--only-needed",
                   "--internalize", Program.File};
  Linker Link(*Linked.IR);
  if (Link.linkInModule(std::move(Program.IR)))
    return takeDiagnosedError();

  // Ours overrides libclc, and then supplies what libclc itself lacks. Even the
  // index of libclc takes longer to read than a small kernel takes to optimize.
  const std::string Ours = Options.Prefix + "/lib/mygpu/opencl.bc";
  for (const std::string &Path : {Ours, std::string(MYGPU_LIBCLC), Ours}) {
    if (!mayNeedBuiltins(*Linked.IR))
      break;
    SMDiagnostic Diagnostic;
    std::unique_ptr<Module> Library = getLazyIRFileModule(
        Path, Diagnostic, Context, /*ShouldLazyLoadMetadata=*/true);
    if (!Library)
      return ::makeError(Diagnostic);
    Library->setTargetTriple(TM->getTargetTriple());
    Library->setDataLayout(DataLayoutString);
    auto Internalize = [](Module &M, const StringSet<> &Added) {
      internalizeModule(M, [&](const GlobalValue &GV) {
        return !Added.contains(GV.getName());
      });
    };
    if (Link.linkInModule(std::move(Library), Linker::LinkOnlyNeeded,
                          Internalize))
      return takeDiagnosedError();
    Words.push_back(Path);
  }
  append_values(Words, "-o", Linked.File);
  printStep(Words);
  return Linked;
}
