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
//===----------------------------------------------------------------------===//

#include "mygpu/Target.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Plugins/PassPlugin.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>

using namespace llvm;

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

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "MyGPU", MYGPU_VERSION,
          [](PassBuilder &) {}};
}
