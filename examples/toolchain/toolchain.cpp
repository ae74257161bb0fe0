//===-- toolchain.cpp - From a formula to the GPU -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes a formula in x, in reverse Polish notation. Builds a kernel from it
/// with IRBuilder, generates code with LLVM's usual interfaces, and runs it for
/// x = 0 to 7.
///
//===----------------------------------------------------------------------===//

#include "mygpu/Kit.h"
#include "mygpu/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Format.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
namespace kit = mygpu::kit;

[[noreturn]] static void fail(const Twine &Message) {
  errs() << "toolchain: error: " << Message << '\n';
  std::exit(1);
}

template <class Result> static Result check(Result Outcome) {
  if (!Outcome)
    fail(Outcome.message());
  return Outcome;
}

static Value *buildFormula(IRBuilder<> &B, StringRef Formula, Value *X) {
  SmallVector<StringRef> Words;
  SplitString(Formula, Words);
  SmallVector<Value *> Stack;
  for (StringRef Word : Words) {
    if (double Number; to_float(Word, Number)) {
      Stack.push_back(ConstantFP::get(X->getType(), Number));
    } else if (Word == "x") {
      Stack.push_back(X);
    } else if (is_contained({"+", "-", "*", "/"}, Word) && Stack.size() >= 2) {
      Value *Right = Stack.pop_back_val();
      Stack.back() = B.CreateBinOp(Word == "+"   ? Instruction::FAdd
                                   : Word == "-" ? Instruction::FSub
                                   : Word == "*" ? Instruction::FMul
                                                 : Instruction::FDiv,
                                   Stack.back(), Right);
    } else {
      fail("unexpected '" + Word + "'");
    }
  }
  if (Stack.size() != 1)
    fail("the formula must leave one value");
  return Stack.back();
}

/// kernel void formula(global float *out) { out[x] = ...; }, where x is the
/// thread's index.
static void buildKernel(Module &M, StringRef Formula) {
  IRBuilder<> B(M.getContext());
  Function *Kernel = Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(/*AddrSpace=*/1), false),
      Function::ExternalLinkage, "formula", M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Kernel));

  Value *Thread = B.CreateCall(
      M.getOrInsertFunction("llvm.mygpu.thread.id.x", B.getInt32Ty()));
  Value *Y = buildFormula(B, Formula, B.CreateUIToFP(Thread, B.getFloatTy()));
  B.CreateStore(Y, B.CreateGEP(B.getFloatTy(), Kernel->getArg(0), Thread));
  B.CreateRetVoid();
}

static std::string compile(StringRef Formula) {
  MyGPURegisterTarget();
  const Triple TT(mygpu::TargetTriple);
  std::string Why;
  const Target *T = TargetRegistry::lookupTarget(TT, Why);
  if (!T)
    fail(Why);
  std::unique_ptr<TargetMachine> TM(
      T->createTargetMachine(TT, mygpu::DefaultProcessor, "", {}, {}));

  LLVMContext Context;
  Module M("formula", Context);
  M.setTargetTriple(TT);
  M.setDataLayout(TM->createDataLayout());
  buildKernel(M, Formula);

  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  legacy::PassManager PM;
  if (TM->addPassesToEmitFile(PM, OS, nullptr, CodeGenFileType::ObjectFile))
    fail("the target writes no objects");
  PM.run(M);
  return std::string(Bytes);
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    fail("expected a formula, such as 'x x * 1 +'");
  kit::Object Object = *check(kit::Object::read(compile(Argv[1])));
  kit::Device Device = *check(kit::Device::create(Object.processor()));
  kit::Module Module = *check(Device.load(Object));

  std::array<float, 8> Results;
  kit::Buffer Out = *check(Device.allocate(sizeof Results));
  kit::LaunchOptions Options;
  Options.Block[0] = Results.size();
  check(Module.launch("formula", Options, {Out}));
  check(Out.read(Results.data(), sizeof Results));

  ListSeparator Space(" ");
  for (float Result : Results)
    outs() << Space << format("%g", Result);
  outs() << '\n';
}
