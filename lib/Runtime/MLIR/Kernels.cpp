//===-- Kernels.cpp - Load and launch MLIR's kernels ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/CodeCache.h"
#include "Core/LoadedModule.h"
#include "Streams.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;
using namespace mygpu::runtime::mlir;

namespace {

struct KernelHandle {
  const LoadedModule &Code;
  const Kernel &Entry;
};

struct ModuleHandle {
  ModuleRef Code;
  /// In the order of the object's kernels.
  std::vector<KernelHandle> Kernels;
};

using Sizes = std::array<int64_t, 3>;

} // namespace

/// The binary does not say what its module was called.
constexpr StringLiteral ModuleName = "gpu.module";
constexpr StringLiteral LaunchName = "gpu.launch_func";

[[noreturn]] static void refuseFormat(StringRef Found) {
  stop(ModuleName + ": MyGPU takes LLVM bitcode, not " + Found +
       ". Give cubin-format=llvm to --gpu-lower-to-nvvm-pipeline, or "
       "format=llvm to --gpu-module-to-binary");
}

static std::string compileBitcode(StringRef Bitcode) {
  CompileOptions Options;
  Options.Processor = device().machine().Name;
  CompileResult Result = compileCached(
      Input{ModuleName.str(), Language::IR, Bitcode.str()}, Options);
  StringRef Log = StringRef(Result.Log).rtrim();
  if (Result.Succeeded) {
    if (!Log.empty())
      warn(Log);
    return std::move(Result.Output);
  }

  std::string Message = ("cannot compile a " + ModuleName + ":\n" + Log).str();
  for (StringRef Variable : {"CUDA_ROOT", "CUDA_HOME", "CUDA_PATH"})
    if (!sys::Process::GetEnv(Variable).value_or("").empty())
      Message += formatv("\nnote: with {0} set, mlir-opt links NVIDIA's "
                         "libdevice, which MyGPU may refuse; unset it",
                         Variable);
  stop(Message);
}

static Dim3 narrow(Sizes Given, const Kernel &Entry, StringRef What) {
  if (!all_of(Given, isUInt<32>))
    stop(
        formatv("{0}: cannot launch '{1}': a {2} of {3:$[ x ]} is out of range",
                LaunchName, Entry.Name, What, iterator_range(Given)));
  return {uint32_t(Given[0]), uint32_t(Given[1]), uint32_t(Given[2])};
}

static void launch(const KernelHandle &Handle, Sizes Grid, Sizes Block,
                   uint32_t SharedBytes, Token *Stream,
                   const uint8_t *const *Values) {
  LaunchConfig Config;
  Config.Grid = narrow(Grid, Handle.Entry, "grid");
  Config.Block = narrow(Block, Handle.Entry, "block");
  // This is what a parallel loop of no iterations becomes.
  if (is_contained(Grid, 0) || is_contained(Block, 0))
    return;
  Config.DynamicSharedBytes = SharedBytes;
  for (auto [Index, Parameter] : enumerate(Handle.Entry.Arguments))
    Config.Arguments.push_back(
        Argument::bytes({Values[Index], Parameter.Size}));

  submit(Stream, LaunchName,
         Handle.Code.prepareLaunch(Handle.Entry, std::move(Config),
                                   /*Timed=*/false));
}

extern "C" {

ModuleHandle *mgpuModuleLoad(const char *Data, size_t Size) {
  EntryPoint Inside;
  StringRef Binary(Data, Size);
  if (identify_magic(Binary) != file_magic::bitcode)
    refuseFormat("another GPU's binary");
  std::string Bytes = compileBitcode(Binary);
  CodeObject Object =
      require(CodeObject::read({Bytes, ModuleName}), "cannot load");
  auto *Handle = new ModuleHandle{
      require(LoadedModule::load(device(), std::move(Object)), ModuleName)};
  for (const Kernel &Entry : Handle->Code->object().kernels())
    Handle->Kernels.push_back({*Handle->Code, Entry});
  return Handle;
}

ModuleHandle *mgpuModuleLoadJIT(const char *, int) { refuseFormat("PTX"); }

/// It is called as the program ends, just before a JIT frees the program's
/// variables, which kernels may be using.
void mgpuModuleUnload(ModuleHandle *Handle) {
  if (isCutOffByFork(/*Quiet=*/true))
    return;
  EntryPoint Inside;
  device().linger();
  delete Handle;
}

KernelHandle *mgpuModuleGetFunction(ModuleHandle *Handle, const char *Name) {
  const CodeObject &Object = Handle->Code->object();
  const Kernel &Entry = require(Object.findKernel(Name), LaunchName);
  return &Handle->Kernels[&Entry - Object.kernels().data()];
}

void mgpuLaunchKernel(KernelHandle *Handle, int64_t GridX, int64_t GridY,
                      int64_t GridZ, int64_t BlockX, int64_t BlockY,
                      int64_t BlockZ, uint32_t SharedBytes, Token *Stream,
                      const uint8_t *const *Values, void *, size_t NumValues) {
  EntryPoint Inside;
  const Kernel &Entry = Handle->Entry;
  if (NumValues != Entry.Arguments.size())
    stop(formatv("{0}: '{1}' takes {2} arguments, not {3}. Do the host and the "
                 "kernel agree on bare pointers?",
                 LaunchName, Entry.Name, Entry.Arguments.size(), NumValues));
  launch(*Handle, {GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}, SharedBytes,
         Stream, Values);
}

/// The sizes and the arguments that follow are of no interest.
void mgpuLaunchClusterKernel(KernelHandle *Handle) {
  stop(LaunchName + ": cannot launch '" + Handle->Entry.Name +
       "': MyGPU has no clusters");
}

} // extern "C"
