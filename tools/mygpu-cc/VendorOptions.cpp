//===-- VendorOptions.cpp - nvcc's and hipcc's options --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With these, a makefile needs only its compiler changed.
///
//===----------------------------------------------------------------------===//

#include "VendorOptions.h"
#include "DiagnosticLog.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;

namespace {
struct Translation {
  /// Apart by spaces. One that is more than a letter may have two dashes.
  StringLiteral Names;
  /// It follows an equals sign, or is the next word.
  enum { Flag, HasValue, HasList } Kind;
  /// Our words, apart by spaces. In the last, % stands for the value, or for
  /// each element of the list in turn.
  StringLiteral Ours;
};
} // namespace

static constexpr Translation Translations[] = {
    // There is one architecture, and one of each tool.
    {"-arch -gpu-architecture -code -gpu-code -gencode -generate-code "
     "-offload-arch -cuda-gpu-arch -amdgpu-target -ccbin -compiler-bindir "
     "-cudart -cuda-path -rocm-path -hip-path -threads -t -Xptxas "
     "-ptxas-options -Xcudafe -Xfatbin -Xnvlink -diag-suppress -diag-warn "
     "-nvlink-options -split-compile -parallel-jobs -hip-device-lib-path "
     "-gpu-max-threads-per-block -cudadevrt -dopt -machine",
     Translation::HasValue, ""},
    // They permit what we do anyway, or what we need not do.
    {"-ftz -prec-div -prec-sqrt -default-stream", Translation::HasValue, ""},
    {"-m64 -extended-lambda -expt-extended-lambda -expt-relaxed-constexpr "
     "-forward-unknown-to-host-compiler -Wno-deprecated-gpu-targets -restrict "
     "-resource-usage -res-usage -munsafe-fp-atomics -hip-link -fno-gpu-rdc "
     "-rdc=false -relocatable-device-code=false -fmad=true "
     "-Werror=cross-execution-space-call -allow-unsupported-compiler "
     "-forward-unknown-to-host-linker -forward-unknown-opts -dlto -lto "
     "-dlink-time-opt -extra-device-vectorization -src-in-ptx -source-in-ptx "
     "-mno-unsafe-fp-atomics -mcumode -mno-cumode -mno-wavefrontsize64 "
     "-fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero "
     "-fgpu-default-stream=per-thread -link",
     Translation::Flag, ""},
    {"-lcuda -lcudart -lcudart_static -lcudadevrt -lamdhip64",
     Translation::Flag, ""},
    // Our headers for these let nothing be used.
    {"-lcublas -lcurand -lcufft -lcusparse", Translation::Flag, ""},
    // Clang's code calls its own library, and two would not share threads.
    {"-lgomp", Translation::Flag, "-lomp"},

    {"-G -device-debug -lineinfo -generate-line-info -ggdb -ggdb3 -debug "
     "-gdwarf-4 -gdwarf-5",
     Translation::Flag, "-g"},
    {"-O -Os -Oz", Translation::Flag, "-O2"},
    {"-Werror=all-warnings", Translation::Flag, "-Werror"},
    {"-Og", Translation::Flag, "-O1"},
    {"-Ofast", Translation::Flag, "-O3 -ffast-math"},
    {"-fmad=false", Translation::Flag, "-ffp-contract=off"},
    // Unlike -ffast-math, it keeps infinities and the order of sums.
    {"-use_fast_math", Translation::Flag,
     "-Xfrontend=-fgpu-approx-transcendentals -Xfrontend=-Xarch_device "
     "-Xfrontend=-freciprocal-math -Xfrontend=-Xarch_device "
     "-Xfrontend=-fapprox-func"},
    {"-maxrregcount", Translation::HasValue, "--max-registers=%"},
    {"-std", Translation::HasValue, "-std=%"},
    {"-Xcompiler -compiler-options", Translation::HasList, "-Xhost=%"},
    {"-Xlinker -linker-options", Translation::HasValue, "-Wl,%"},
    {"-output-file", Translation::HasValue, "-o %"},
    {"-include-path", Translation::HasList, "-I%"},
    {"-system-include", Translation::HasList, "-isystem%"},
    {"-pre-include", Translation::HasList, "-include%"},
    {"-define-macro", Translation::HasList, "-D%"},
    {"-undefine-macro", Translation::HasList, "-U%"},
    {"-library-path", Translation::HasList, "-L%"},
    {"-library", Translation::HasList, "-l%"},
    {"-optimize", Translation::HasValue, "-O%"},
    {"-disable-warnings", Translation::Flag, "-w"},
    {"-verbose", Translation::Flag, "-v"},
    {"-V", Translation::Flag, "--version"},
    {"-shared", Translation::Flag, "-shared"},
    {"-lib", Translation::Flag, "--emit-static-lib"},
    {"-compile", Translation::Flag, "-c"},
    {"-device-link", Translation::Flag, "-dlink"},
    {"-keep", Translation::Flag, "--save-temps"},
    {"-rdc=true -relocatable-device-code=true", Translation::Flag, "-fgpu-rdc"},
    {"-dc -device-c", Translation::Flag, "-fgpu-rdc -c"},
    {"-genco -cubin -fatbin -cuda-device-only", Translation::Flag,
     "--offload-device-only"},
};

Expected<std::optional<SmallVector<const char *>>>
mygpu::translateVendorOption(ArrayRef<const char *> &Words,
                             StringSaver &Saver) {
  StringRef Word = Words.front();
  // Ours, which a translation gives.
  if (Word.starts_with("-std=") || Word == "-shared")
    return std::nullopt;
  StringRef Short = Word.drop_front(Word.starts_with("--") && Word.size() > 3);
  // These values are part of a row's name, and may stand apart too.
  bool IsJoined = Words.size() > 1 &&
                  is_contained<StringRef>({"true", "false", "all-warnings",
                                           "cross-execution-space-call"},
                                          Words[1]);
  if (IsJoined)
    Short = Saver.save(Short + "=" + Words[1]);
  auto [Name, Value] = Short.split('=');
  const Translation *Row =
      find_if(Translations, [&, Name = Name](const Translation &T) {
        return is_contained(split(T.Names, ' '),
                            T.Kind == Translation::Flag ? Short : Name);
      });
  if (Row == std::end(Translations))
    return std::nullopt;

  Words = Words.drop_front(1 + IsJoined);
  if (Row->Kind != Translation::Flag && Name == Short) {
    if (Words.empty())
      return makeError("mygpu-cc", "'" + Word + "' needs a value");
    Value = Words.consume_front();
  }
  SmallVector<StringRef> Ours, Values = {Value};
  SplitString(Row->Ours, Ours);
  if (Row->Kind == Translation::HasList)
    SplitString(Values.pop_back_val(), Values, ", \"");

  SmallVector<const char *> Result;
  auto Add = [&](const Twine &Text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it adds a NUL.
    Result.push_back(Saver.save(Text).data());
  };
  for (StringRef Next : Ours) {
    if (Next.consume_back("%"))
      for (StringRef Element : Values)
        Add(Next + Element);
    else
      Add(Next);
  }
  return Result;
}
