//===-- CheckedMemory.cpp - The host's side of a checked run --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CheckedMemory.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/mman.h>

using namespace llvm;
using namespace mygpu;

// Chosen.
constexpr unsigned MaxFrames = 24;
constexpr unsigned MaxCallsShown = 3;
constexpr uint64_t GuardBytes = 1 << 20;

/// Adds the application's part in the call that returns to \p Address, if any.
static void describeCall(symbolize::LLVMSymbolizer &Symbolizer, void *Address,
                         SmallVectorImpl<std::string> &Calls) {
  Dl_info Info;
  link_map *Object = nullptr;
  if (!dladdr1(Address, &Info, reinterpret_cast<void **>(&Object),
               RTLD_DL_LINKMAP))
    return;
  StringRef Path = Object->l_name;
  if (Regex("^lib(MyGPU|OpenCL|cuda|amdhip|stdc\\+\\+|c\\.)")
          .match(sys::path::filename(Path)))
    return;
  std::optional<DIInliningInfo> Frames =
      expectedToOptional(Symbolizer.symbolizeInlinedCode(
          Path.empty() ? "/proc/self/exe" : Path,
          {reinterpret_cast<uintptr_t>(Address) - Object->l_addr - 1}));

  // Libraries of headers wrap the calls of the APIs.
  Regex Wrapper(
      "^([^ (<]+ )?((cuda|hip|cu|cl)[A-Z]|(cl|cub|cuda|std|thrust)::)");
  // These say nothing of the application.
  Regex Nameless("^(<invalid>|_start|_?Py)");
  for (unsigned I = 0; Frames && I != Frames->getNumberOfFrames(); ++I) {
    const DILineInfo &Frame = Frames->getFrame(I);
    if (Wrapper.match(Frame.FunctionName))
      continue;
    // In a stripped library, the nearest name is likely the wrong one.
    if (Frame.Line)
      Calls.push_back(formatv("at {0}:{1}", Frame.FileName, Frame.Line));
    else if (Path.empty() && !Nameless.match(Frame.FunctionName))
      Calls.push_back("in " + Frame.FunctionName);
  }
}

Allocations::Place runtime::noteCaller() {
  std::vector<void *> Stack(MaxFrames);
  Stack.resize(backtrace(Stack.data(), Stack.size()));
  return [Stack = std::move(Stack)] {
    // It keeps each file's DWARF, which is slow to read.
    static auto &Symbolizer = *new symbolize::LLVMSymbolizer;
    static std::mutex Mutex;
    std::scoped_lock Lock(Mutex);
    SmallVector<std::string> Calls;
    for (void *Address : Stack)
      describeCall(Symbolizer, Address, Calls);
    return join(ArrayRef(Calls).take_front(MaxCallsShown), ", called ");
  };
}

void *runtime::allocateGuarded(uint64_t Size) {
  void *Bytes =
      mmap(nullptr, SaturatingAdd(Size, GuardBytes), PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Bytes == MAP_FAILED)
    return nullptr;
  std::fill_n(static_cast<uint32_t *>(Bytes),
              divideCeil(Size, sizeof(uint32_t)), Allocations::Poison);
  return Bytes;
}

void runtime::freeGuarded(void *Bytes, uint64_t Size) {
  madvise(Bytes, Size, MADV_DONTNEED);
}
