//===-- MyGPUPlugin.cpp - Entry points of libMyGPU.so ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// -load and LD_PRELOAD call nothing in a library, so loading it is what
/// registers the target. Passes are registered by the target machine, which
/// every way of loading reaches.
///
/// Clang cannot learn a target. It compiles for NVPTX instead, and the plugin
/// takes the module over just before code generation. llc can name the target,
/// so there an NVPTX triple still means NVPTX.
///
//===----------------------------------------------------------------------===//

#include "Import/MyGPUImport.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPUPassBuilder.h"
#include "MyGPURelocatable.h"
#include "MyGPUWholeProgram.h"
#include "mygpu/Target.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>

using namespace llvm;

static cl::opt<std::string>
    Processor("mygpu-cpu", cl::init(mygpu::DefaultProcessor),
              cl::desc("The processor, where clang's -march names NVPTX's"));

static cl::opt<std::string> BuiltinFolder(
    "mygpu-builtins", cl::value_desc("folder"),
    cl::desc("The built-ins to link under clang (default: those installed "
             "with the plugin)"));

static bool isKitLoaded() {
  auto IsKit = [](dl_phdr_info *Library, size_t, void *) -> int {
    return StringRef(Library->dlpi_name).contains("/libMyGPUKit.so");
  };
  return dl_iterate_phdr(IsKit, nullptr);
}

/// A tool of another LLVM version would not see the target, and would compile
/// for its host without a word. This runs ahead of the plugin's other
/// constructors, which register options with LLVM. A program that embeds the
/// kit is no such tool, and may hold what it likes.
[[gnu::constructor(101)]] static void refuseOtherLLVM() {
  Dl_info Ours;
  if (isKitLoaded() ||
      !dladdr(reinterpret_cast<void *>(&LLVMGetVersion), &Ours))
    return;
  auto CheckLibrary = [](dl_phdr_info *Library, size_t, void *OurPath) {
    StringRef Path = Library->dlpi_name;
    StringRef Name = Path.substr(Path.rfind('/') + 1);
    if ((!Name.starts_with("libLLVM-") && !Name.starts_with("libLLVM.so")) ||
        Path == static_cast<const char *>(OurPath))
      return 0;
    std::fprintf(stderr,
                 "error: libMyGPU.so needs the tools of LLVM %d, but this "
                 "program uses %s\n",
                 LLVM_VERSION_MAJOR, Library->dlpi_name);
    std::_Exit(1);
  };
  dl_iterate_phdr(CheckLibrary, const_cast<char *>(Ours.dli_fname));
}

namespace {
/// Constructors run in link order, and the target's come after this file's.
/// Registration must therefore rely on none of them.
const struct Registration {
  Registration() { mygpu::registerTarget(); }
} OnLoad;
} // namespace

static Expected<std::string> findBuiltinFolder() {
  if (!BuiltinFolder.empty()) {
    if (!sys::fs::is_directory(BuiltinFolder))
      return createStringError("-mygpu-builtins: '" + BuiltinFolder +
                               "' is not a folder");
    return BuiltinFolder;
  }
  Dl_info Plugin;
  SmallString<128> Path;
  if (!dladdr(&OnLoad, &Plugin) || sys::fs::real_path(Plugin.dli_fname, Path))
    return createStringError("libMyGPU.so cannot find its own file");
  return (sys::path::parent_path(Path) + "/" + MyGPU::BuiltinFolder).str();
}

static Error compileCarried(const Module &Carried, CodeGenOptLevel Level,
                            CodeGenFileType Kind, raw_pwrite_stream &OS) {
  if (!Carried.getTargetTriple().isArch64Bit())
    return createStringError("MyGPU needs --target=nvptx64--");
  if (!MyGPU::lookupProcessor(Processor))
    return createStringError(MyGPU::describeUnknownProcessor(Processor));
  Expected<std::string> Folder = findBuiltinFolder();
  if (!Folder)
    return Folder.takeError();

  // Clang checks afterwards that its module still has NVPTX's layout.
  std::unique_ptr<Module> M = CloneModule(Carried);
  auto TM = MyGPU::createTargetMachine(Processor, Level);
  M->setTargetTriple(TM->getTargetTriple());
  M->setDataLayout(TM->createDataLayout());
  MyGPU::importLayout(*M, Carried.getDataLayoutStr());
  for (const std::string &Path : MyGPU::findBuiltinFiles(*M, *Folder))
    if (Error E = MyGPU::linkBuiltinFile(*M, Path))
      return E;
  if (any_of(*M, std::mem_fn(&Function::hasKernelCallingConv)))
    MyGPU::setRelocatable(*M, false);
  MyGPU::runDefaultPipeline(*M, *TM, /*IsWhole=*/true);
  if (!M->getContext().getDiagHandlerPtr()->HasErrors)
    MyGPU::generateCode(*M, *TM, Kind, OS);
  return Error::success();
}

/// llc offers the plugin its module too, but only a front end sets up an
/// optimizer first.
static bool IsUnderFrontEnd = false;

/// Leaves alone the host's half of a CUDA program, and what is ours already.
static bool takeOverNVPTX(Module &M, TargetMachine &Carrier,
                          CodeGenFileType Kind, raw_pwrite_stream &OS) {
  if (!IsUnderFrontEnd || !Carrier.getTargetTriple().isNVPTX())
    return false;
  if (Error E = compileCarried(M, Carrier.getOptLevel(), Kind, OS))
    M.getContext().emitError(toString(std::move(E)));
  return true;
}

namespace {
/// NVPTX's optimizer comes before ours, and knows no more of the languages than
/// C does.
struct GuardCarried : PassInfoMixin<GuardCarried> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    if (!M.getTargetTriple().isNVPTX() || !M.getNamedMetadata("llvm.ident"))
      return PreservedAnalyses::all();
    auto TM = MyGPU::createTargetMachine(mygpu::DefaultProcessor,
                                         CodeGenOptLevel::None);
    ModulePassManager Passes;
    MyGPU::addLanguagePasses(Passes, *TM);
    return Passes.run(M, Analyses);
  }
  static bool isRequired() { return true; }
};
} // namespace

static void registerWithFrontEnd(PassBuilder &PB) {
  IsUnderFrontEnd = true;
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(GuardCarried());
      });
  // opt has replaced the data layout, whichever passes it is to run.
  if (PassInstrumentationCallbacks *Hooks =
          PB.getPassInstrumentationCallbacks())
    Hooks->registerBeforeNonSkippedPassCallback(
        [IsFirst = true](StringRef, Any Unit) mutable {
          const auto **M = any_cast<const Module *>(&Unit);
          if (std::exchange(IsFirst, false) && M &&
              (*M)->getDataLayoutStr() == mygpu::DataLayoutString)
            MyGPU::importLayoutOfFile(const_cast<Module &>(**M));
        });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "MyGPU", MYGPU_VERSION, registerWithFrontEnd,
          takeOverNVPTX};
}
