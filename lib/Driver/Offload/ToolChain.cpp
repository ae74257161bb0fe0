//===-- ToolChain.cpp - Clang's commands for a program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ToolChain.h"
#include "Driver/Device/DeviceCompiler.h"
#include "Driver/Workarounds/PercentInPaths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mygpu;

/// The options on which the two sides must agree.
static Command getSharedOptions(const Invocation &Inv,
                                const InputFile &Source) {
  // It tells this file's static names from those of any other in the program.
  SmallString<128> Identity(Source.Name);
  std::ignore = sys::fs::make_absolute(Identity);
  Identity += Inv.Output + join(Inv.Options.FrontendOptions, " ") +
              join(Inv.DeviceOptions, " ");
  Command Words = {"-D__MYGPU_PROGRAM__",
                   "-cuid=" + utohexstr(xxh3_64bits(Identity))};
  // Clang knows __managed__ only in HIP, so CUDA is HIP with other macros.
  if (Source.Type == InputType::CUDA)
    append_values(Words, "-U__HIP__", "-U__HIPCC__", "-U__HIP_DEVICE_COMPILE__",
                  "-D__CUDA__");
  if (Inv.IsRelocatable)
    Words.emplace_back("-Xclang=-fgpu-rdc");
  append_range(Words, Inv.Options.FrontendOptions);
  return Words;
}

Command toolchain::getDeviceOptions(const Invocation &Inv,
                                    const InputFile &Source) {
  Command Words = getSharedOptions(Inv, Source);
  append_range(Words, Inv.DeviceOptions);
  // The device's pass must see the same program. With a later version, <omp.h>
  // would need the pragmas.
  if (Inv.UsesOpenMP)
    Words.emplace_back("-D_OPENMP=201511");
  return Words;
}

bool toolchain::hasHostIRStage(const Invocation &Inv, const InputFile &Source) {
  // These have clang run a second job.
  auto NeedsStockClang = [](StringRef Word) {
    return Word == "-fno-integrated-as" || Word.starts_with("-fembed-bitcode");
  };
  return Source.isOffload() || Inv.SavesTemps || Inv.Last < Action::Compile ||
         any_of(Inv.HostOptions, NeedsStockClang);
}

std::string toolchain::getReportPath(const Invocation &Inv, StringRef Source) {
  SmallString<128> Beside(Inv.getOutputFor(Source));
  // A program has several sources, and each has reports of its own.
  if (Inv.Last != Action::Compile) {
    sys::path::remove_filename(Beside);
    sys::path::append(Beside, sys::path::filename(Source));
  }
  return Beside.str().str();
}

static Command startHostCommand(const Invocation &Inv,
                                const InputFile &Source) {
  // What clang writes beside an object, such as notes for gcov, must outlast
  // the temporary folder.
  SmallString<128> Beside(toolchain::getReportPath(Inv, Source.Name));
  sys::path::replace_extension(Beside, "");
  Command Words = {
      MYGPU_CLANG,
      "-O" + utostr(Inv.Options.OptLevel),
      "-Qunused-arguments",
      NoTempFileOption,
      "-dumpdir",
      Beside.str().drop_back(sys::path::filename(Beside).size()).str()};
  if (is_contained(Inv.HostOptions, "-fstack-usage"))
    append_values(Words, "-Xclang=-stack-usage-file",
                  ("-Xclang=" + Beside + ".su").str());
  for (StringRef Word : Inv.HostOptions)
    if (Word.consume_front("-fsave-optimization-record"))
      Words.push_back(("-foptimization-record-file=" + Beside + ".opt." +
                       (Word.consume_front("=") ? Word : "yaml"))
                          .str());
  return Words;
}

Command toolchain::getHostCompiler(const Invocation &Inv,
                                   const InputFile &Source, StringRef Processor,
                                   StringRef Output) {
  Command Words = startHostCommand(Inv, Source);
  append_values(Words, "-D__MYGPU__", "-isystem", getHeaderFolder());
  // nvcc leaves the host's code unoptimized, and programs have come to need it.
  append_values(Words, "-fwrapv", "-fno-strict-aliasing");
  if (Source.isOffload()) {
    append_range(Words, getOffloadOptions(Language::HIP, Processor));
    append_range(Words, getSharedOptions(Inv, Source));
    // Programs pass variables that were never set. For the device, the importer
    // allows that.
    Words.emplace_back("-Xclang=-no-enable-noundef-analysis");
    append_values(Words, "--offload-host-only", "-nogpulib",
                  "-Xclang=-fcuda-include-gpubinary", "-Xclang=/dev/null");
  } else {
    bool IsC = Source.Type == InputType::C;
    Words.emplace_back(IsC ? "-xc" : "-xc++");
    for (StringRef Word : Inv.Options.FrontendOptions)
      if (!IsC || !Word.starts_with("-std=") || !Word.contains("++"))
        Words.emplace_back(Word);
  }
  // Clang's driver would take -fopenmp for a second kind of offloading.
  if (Inv.UsesOpenMP)
    Words.emplace_back("-Xclang=-fopenmp");
  append_range(Words, Inv.HostOptions);
  if (hasHostIRStage(Inv, Source))
    append_values(Words, "-Xclang=-disable-llvm-passes", "-emit-llvm",
                  "-fembed-bitcode=off");
  append_values(Words, Inv.Last <= Action::Preprocess ? "-E" : "-c",
                getPathForClang(Source.Name), "-o", Output.str());
  return Words;
}

Command toolchain::getHostBackend(const Invocation &Inv,
                                  const InputFile &Source, StringRef IR,
                                  StringRef Output) {
  Command Words = startHostCommand(Inv, Source);
  append_range(Words, Inv.Options.FrontendOptions);
  append_range(Words, Inv.HostOptions);
  // The front end has warned of the options.
  append_values(Words, "-Wno-unknown-warning-option",
                "-Wno-invalid-command-line-argument", "-Wno-overriding-option");
  // Clang would look up the source's places in the file of IR, and quote that.
  append_values(Words, "-fno-show-source-location", "-fno-caret-diagnostics");
  if (Inv.Last == Action::Translate)
    append_values(Words, "-S", "-fno-integrated-as", "-fno-lto");
  append_values(Words, "-c", IR.str(), "-o", Output.str());
  return Words;
}

Command toolchain::getEmptyObject(StringRef Output) {
  return {MYGPU_CLANG, NoTempFileOption, "-c", "-xc", "/dev/null",
          "-o",        Output.str()};
}

Command toolchain::getLinker(const Invocation &Inv, const Command &Inputs,
                             StringRef Output) {
  const std::string Libraries = getPrefix().str() + "/lib";
  // Our library goes first, in case a path among the inputs leads to NVIDIA's.
  Command Words = {MYGPU_CLANG, "--driver-mode=g++", "-Qunused-arguments",
                   "-Wl,--push-state,--no-as-needed"};
  // CMake would add it to other compilers' links, unless it has this name.
  if (Inv.StandIn == "nvcc")
    append_values(Words, "-L" + getPrefix().str() + "/cuda/lib64", "-lcudart");
  else
    Words.push_back(Libraries + "/libMyGPUHIP.so");
  Words.emplace_back("-Wl,--pop-state");
  append_range(Words, Inv.HostOptions);
  append_range(Words, Inputs);
  if (Inv.UsesOpenMP)
    Words.emplace_back("-fopenmp");
  // CMake reads the linker's own command.
  if (Inv.PrintsSteps && !Inv.StandIn.empty())
    Words.emplace_back("-v");
  append_values(Words, "-Xlinker", "-rpath=" + Libraries, "-o", Output.str());
  return Words;
}
