//===-- Queries.cpp - What a build system asks of a compiler --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Queries.h"
#include "DeviceOptions.h"
#include "Driver/Basic/Files.h"
#include "Driver/Offload/JobRunner.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::opt;
using namespace mygpu;
using namespace mygpu::options;

static std::string getVersionText(StringRef StandIn) {
  std::string Text =
      "mygpu-cc " MYGPU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  if (StandIn == "nvcc")
    Text += "This is MyGPU's compiler, not NVIDIA's. It stands in for:\n"
            "nvcc: NVIDIA (R) Cuda compiler driver\n"
            "Cuda compilation tools, release " MYGPU_CUDA_RELEASE
            ", V" MYGPU_CUDA_RELEASE ".0\n";
  else if (!StandIn.empty())
    Text += "This is MyGPU's compiler, not AMD's. It stands in for:\n"
            "HIP version: " MYGPU_HIP_RELEASE "\n"
            "clang version " LLVM_VERSION_STRING "\n";
  return Text;
}

static std::string listCapabilities(StringRef Prefix) {
  std::string Text;
  for (unsigned Capability : KnownCapabilities)
    Text += (Prefix + Twine(Capability) + "\n").str();
  return Text;
}

bool mygpu::isQuery(const ArgList &Args) {
  return Args.hasArg(OPT_version, OPT_list_arch, OPT_list_code, OPT_print) ||
         (Args.hasArg(OPT_v) && Args.hasArg(OPT_stand_in) &&
          !Args.hasArg(OPT_INPUT));
}

Error mygpu::answerQuery(const ArgList &Args) {
  if (Args.hasArg(OPT_list_arch))
    return writeFile("-", listCapabilities("compute_"));
  if (Args.hasArg(OPT_list_code))
    return writeFile("-", listCapabilities("sm_"));
  if (!Args.hasArg(OPT_print))
    return writeFile("-", getVersionText(Args.getLastArgValue(OPT_stand_in)));
  Command Words = {MYGPU_CLANG, "--driver-mode=g++"};
  for (const Arg *A : Args.filtered(OPT_print))
    renderOption(*A, Words);
  return JobRunner().run(Words);
}

/// In a prefix that others share, the toolkit at the top may be a vendor's.
static std::string findToolkit(StringRef Name) {
  std::string Aside = (getPrefix() + "/libexec/mygpu/" + Name).str();
  return sys::fs::exists(Aside) ? Aside : (getPrefix() + "/" + Name).str();
}

void mygpu::describeToolkit(const ArgList &Args) {
  StringRef StandIn = Args.getLastArgValue(OPT_stand_in);
  if (StandIn.empty() || !Args.hasArg(OPT_v, OPT_dryrun))
    return;
  if (StandIn != "nvcc") {
    errs() << formatv("# Found HIP installation: {0}, version {1}\n"
                      "# The default is -target-cpu {2} .\n",
                      findToolkit("rocm"), MYGPU_HIP_RELEASE, DefaultProcessor);
    return;
  }
  // CMake links with the program that starts the last line, and takes the
  // kind of runtime from there.
  StringRef Runtime = StringSwitch<StringRef>(Args.getLastArgValue(OPT_cudart))
                          .Case("none", "")
                          .Case("shared", " -lcudart")
                          .Default(" -lcudart_static");
  errs() << formatv("#$ TOP={0}\n"
                    "#$ INCLUDES=\"-I{0}/include\"\n"
                    "#$ LIBRARIES=\"-L{0}/lib64\"\n"
                    "#$ The default is -arch compute_{1}\n"
                    "#$ \"{0}/bin/nvcc\" \"-L{0}/lib64\"{2}\n",
                    findToolkit("cuda"), OurCapability, Runtime);
}
