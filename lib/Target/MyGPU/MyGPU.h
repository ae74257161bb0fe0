//===-- MyGPU.h - Entry points of the code generator ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPU_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPU_H

#include "llvm/Support/CodeGen.h"

namespace llvm {

class FunctionPass;
class MyGPUTargetMachine;
class PassRegistry;

#define MYGPU_PASS(NAME)                                                       \
  void initialize##NAME##Pass(PassRegistry &);                                 \
  extern char &NAME##ID;
#include "MyGPUPasses.def"

FunctionPass *createMyGPUISelDag(MyGPUTargetMachine &TM,
                                 CodeGenOptLevel OptLevel);

} // namespace llvm

#endif
