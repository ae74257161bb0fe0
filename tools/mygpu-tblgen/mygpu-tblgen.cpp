//===-- mygpu-tblgen.cpp - Generate what llvm-tblgen cannot ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each emitter is one file, which registers its option with a
/// TableGen::Emitter::Opt.
///
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Main.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  InitLLVM X(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv, "MyGPU's TableGen backends\n");
  return TableGenMain(Argv[0], MultiFileTableGenMainFn());
}
