//===-- Linker.cpp - Link objects into a code object ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "Kernels.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Writer.h"

using namespace llvm;
using namespace mygpu;

static bool hasKind(const ObjectFile &File, InputSection::KindType Kind) {
  return any_of(File.Sections, [&](const InputSection &Section) {
    return Section.Kind == Kind && Section.Size;
  });
}

static Error checkInput(const ObjectFile &File, const ObjectFile &First) {
  if (File.CPU->Name != First.CPU->Name)
    return File.makeError("it is for " + File.CPU->Name + ", but " +
                          First.getName() + " is for " + First.CPU->Name);
  if (!File.IsUnlinked && hasKind(File, InputSection::Debug) &&
      hasKind(File, InputSection::Code))
    return File.makeError(
        "it is a finished code object, whose line tables cannot be moved; "
        "compile it with -c, or with llc's -mygpu-relocatable");
  for (const InputFunction &F : File.Functions)
    if (F.Descriptor.Entry != F.Symbol->Value)
      return File.makeError("the entry point of " + quote(*F.Symbol) +
                            " is not at its label");
  return Error::success();
}

Expected<std::string> mygpu::link(ArrayRef<const ObjectFile *> Files,
                                  const LinkOptions &Options) {
  for (const ObjectFile *File : Files)
    if (Error E = checkInput(*File, *Files.front()))
      return E;
  Expected<SymbolTable> Symbols = SymbolTable::create(Files);
  if (!Symbols)
    return Symbols.takeError();
  MCLayer MC(*Files.front()->CPU);
  Expected<LinkedKernels> Kernels = describeKernels(*Symbols, Options, MC);
  if (!Kernels)
    return Kernels.takeError();
  return writeCodeObject(*Symbols, *Kernels, MC);
}
