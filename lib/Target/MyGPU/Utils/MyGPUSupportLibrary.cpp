//===-- MyGPUSupportLibrary.cpp - The embedded routines -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The plugin carries lib/Device/Support as bitcode, so that a bare llc needs
/// no other file. Only the routines that a module calls are ever read.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSupportLibrary.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "mygpu/Check.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace llvm::MyGPU;

alignas(uint32_t) static constexpr uint8_t Bitcode[] = {
#include "SupportLibrary.inc"
};

bool MyGPU::isSupportRoutine(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cos:
  case Intrinsic::cosh:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::ldexp:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::pow:
  case Intrinsic::powi:
  case Intrinsic::sin:
  case Intrinsic::sinh:
  case Intrinsic::sqrt:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return true;
  default:
    return false;
  }
}

Value *MyGPU::callRoutine(IRBuilderBase &B, const Twine &Name, Type *Result,
                          ArrayRef<Value *> Args) {
  auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      (ReservedPrefix + Name).str(), FunctionType::get(Result, Types, false));
  // A routine may branch on an operand, which the instruction did not.
  return B.CreateCall(Callee, map_to_vector(Args, [&](Value *V) {
                        return freezeIfNeeded(B, V);
                      }));
}

bool MyGPU::linkRoutines(Module &M, const TargetMachine &TM) {
  SmallVector<std::string> Wanted;
  for (Function &F : M)
    if (F.isDeclaration() && F.getName().starts_with(ReservedPrefix))
      Wanted.emplace_back(F.getName());
  if (Wanted.empty())
    return false;

  std::unique_ptr<Module> Library = cantFail(getLazyBitcodeModule(
      MemoryBufferRef(toStringRef(ArrayRef(Bitcode)), "support"),
      M.getContext()));
  erase_if(Wanted, [&](StringRef Name) { return !Library->getFunction(Name); });
  if (Wanted.empty())
    return false;

  // Nothing that describes the carrier may reach the user's module.
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  cantFail(Library->materializeMetadata());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Library->eraseNamedMetadata(&Node);

  MYGPU_CHECK(
      !Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded),
      "the support library does not link");
  for (StringRef Name : Wanted)
    M.getFunction(Name)->setLinkage(GlobalValue::InternalLinkage);
  checkBuiltins(M, TM);
  return true;
}
