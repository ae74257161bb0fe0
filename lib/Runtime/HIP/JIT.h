//===-- JIT.h - Compile and link while a program runs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_HIP_JIT_H
#define MYGPU_LIB_RUNTIME_HIP_JIT_H

#include "Context.h"
#include "mygpu/Driver.h"

namespace mygpu::hip {

/// The options of one compilation, and where its logs go.
class JIT {
public:
  /// Some of \p Values are written by run(), so they must last until then.
  hipError_t readOptions(unsigned Count, const CUjit_option *Options,
                         void **Values);

  /// The same, but without those that would be written.
  hipError_t readSettings(unsigned Count, const CUjit_option *Options,
                          void **Values);

  /// A failure goes to the program's log, or else to the standard error.
  hipError_t run(const Context &Ctx, llvm::ArrayRef<Input> Inputs,
                 std::string &Code);

private:
  struct Log {
    char *Text = nullptr;
    /// It holds the buffer's size at first, and then how much is used.
    void **Size = nullptr;
    unsigned Room = 0;

    /// False if the program has given no buffer.
    bool write(llvm::StringRef Message) const;
  };

  CompileOptions Settings;
  unsigned Threads = 0;
  Log Info, Errors;
  void **WallTime = nullptr;
};

} // namespace mygpu::hip

#endif // MYGPU_LIB_RUNTIME_HIP_JIT_H
