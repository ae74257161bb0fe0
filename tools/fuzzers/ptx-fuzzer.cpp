//===-- ptx-fuzzer.cpp - Fuzz the PTX front end ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Whatever is accepted, as a module or as inline assembly, must be valid IR.
///
//===----------------------------------------------------------------------===//

#include "PTX/PTX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu;

static void translateInline(Module &M, StringRef Text) {
  IRBuilder<> B(M.getContext());
  auto *Ty = FunctionType::get(B.getInt32Ty(), {B.getFloatTy(), B.getPtrTy()},
                               /*isVarArg=*/false);
  Function *F = Function::Create(Ty, GlobalValue::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  CallInst *Call =
      B.CreateCall(InlineAsm::get(Ty, Text, "=r,f,l", /*hasSideEffects=*/true),
                   {F->getArg(0), F->getArg(1)});
  B.CreateRet(Call);
  ptx::translateInlineAsm(*F, Call, [](CallInst &, StringRef) {});
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Text = toStringRef(ArrayRef(Data, Size));
  LLVMContext Context;
  Module M("input", Context);
  M.setDataLayout("e-p3:32:64-p5:32:64-i64:64");
  SMDiagnostic Error;
  if (!Text.contains(".version"))
    translateInline(M, Text);
  else if (!ptx::translateModule({Text, "input"}, M, Error))
    return 0;
  if (verifyModule(M, &errs()))
    std::abort();
  return 0;
}
