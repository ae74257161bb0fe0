//===-- MyGPUFitWarpSize.cpp - Fit a module to the warp's width -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The `.w64` built-ins suit any warp, and take the form that the processor
/// has. Code for another width cannot be made to suit it. A call marks each
/// such place, and mygpu-check-support refuses the marks that a kernel still
/// reaches. An NVVM intrinsic could not be its own mark, since LLVM folds
/// `warpsize` and `laneid < 32`.
///
/// From here on, the optimizer builds the width into the code. So a function
/// that depends on it says which it was, in case it is saved as bitcode and
/// compiled for another processor.
///
/// Needs:  checked built-ins, and NVVM's intrinsics not yet imported.
/// Leaves: `.w64` built-ins only where a warp has 64 lanes.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFitWarpSize.h"
#include "MCTargetDesc/MyGPUSourceFiles.h"
#include "MyGPUCallGraph.h"
#include "Utils/MyGPUIRUtils.h"
#include "Utils/MyGPUWarpSize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// The function that a mark calls, and the call's attributes.
static constexpr StringLiteral MarkName = "mygpu.wrong.warp.size";
static constexpr StringLiteral LanesAttr = "lanes", OperationAttr = "operation";

static bool needsNVVMWarp(const Function &F) {
  static constexpr StringLiteral Families[] = {"activemask",
                                               "bar.warp.",
                                               "ldmatrix.",
                                               "match.",
                                               "mma.",
                                               "read.ptx.sreg.laneid",
                                               "read.ptx.sreg.lanemask.",
                                               "read.ptx.sreg.warpid",
                                               "read.ptx.sreg.warpsize",
                                               "redux.",
                                               "shfl.",
                                               "stmatrix.",
                                               "vote.",
                                               "wmma."};
  StringRef Name = F.getName();
  return Name.consume_front("llvm.nvvm.") &&
         any_of(Families, [&](StringRef S) { return Name.starts_with(S); });
}

/// The form of the built-in \p F for masks of 32 bits, if its own have 64.
static const BuiltinInfo *getNarrowForm(const Function &F) {
  StringRef Name = F.getName();
  return Name.consume_back(WideMaskSuffix) ? lookupBuiltin(Name) : nullptr;
}

/// True if what the compiler makes of a call of \p F holds for one width only.
static bool dependsOnWidth(const Function &F) {
  const BuiltinInfo *Info = lookupBuiltin(F);
  if (!Info)
    return needsNVVMWarp(F);
  return getNarrowForm(F) ||
         is_contained({Builtin::lane_id, Builtin::warp_id, Builtin::warp_size},
                      Info->getID());
}

/// \p Operation is empty if it is the whole function that needs \p Lanes.
static void mark(Instruction &Where, StringRef Lanes, StringRef Operation) {
  IRBuilder<> B(&Where);
  CallInst *Mark = B.CreateCall(
      Where.getModule()->getOrInsertFunction(MarkName, B.getVoidTy()));
  Mark->addFnAttr(Attribute::get(B.getContext(), LanesAttr, Lanes));
  Mark->addFnAttr(Attribute::get(B.getContext(), OperationAttr, Operation));
  // Two marks that became one would have no line.
  Mark->addFnAttr(Attribute::NoMerge);
}

static void markOtherWidths(Module &M, unsigned WarpSize) {
  for (Function &F : M) {
    if (WarpSize != NVVMWarpSize && needsNVVMWarp(F))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          mark(*Call, utostr(NVVMWarpSize), F.getName());

    Attribute Stated = F.getFnAttribute(WarpSizeAttr);
    if (!F.isDeclaration() && Stated.isValid() &&
        Stated.getValueAsString() != utostr(WarpSize))
      mark(*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(),
           Stated.getValueAsString(), "");
  }
}

/// Callers get the attribute too, since inlining would lose it.
static void recordWidth(Module &M, unsigned WarpSize) {
  auto Depends = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? getCallee(*Call) : nullptr;
    return I.getFunction()->hasFnAttribute(WarpSizeAttr) ||
           (Callee && dependsOnWidth(*Callee));
  };
  for (Function *F : findFunctionsThatRun(M, Depends))
    if (F)
      F->addFnAttr(WarpSizeAttr, utostr(WarpSize));
}

/// Returns the instruction that widens the result, if one is needed.
static Instruction *narrow(CallInst &Call, const BuiltinInfo &Form) {
  IRBuilder<> B(&Call);
  Function *Callee = getOrInsertBuiltin(*Call.getModule(), Form.getID());
  SmallVector<Value *> Args;
  for (auto [Given, Wanted] : zip(Call.args(), Callee->args()))
    Args.push_back(B.CreateTrunc(Given, Wanted.getType()));
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  Value *Result = B.CreateCall(Callee, Args, Bundles);
  if (Result->getType() != Call.getType())
    Result = B.CreateZExt(Result, Call.getType());
  replaceAndErase(Call, Result);
  return dyn_cast<ZExtInst>(Result);
}

static void narrowMasks(Module &M) {
  SmallVector<Instruction *> Widened;
  for (Function &F : make_early_inc_range(M)) {
    const BuiltinInfo *Form = getNarrowForm(F);
    if (!Form)
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U))
        if (Instruction *Mask = narrow(*Call, *Form))
          Widened.push_back(Mask);
    if (F.use_empty())
      F.eraseFromParent();
  }

  // A mask that one built-in hands to another takes one register, even at -O0.
  for (Instruction *Wide : Widened) {
    Value *Mask = Wide->getOperand(0);
    for (User *U : make_early_inc_range(Wide->users()))
      if (isa<TruncInst>(U) && U->getType() == Mask->getType())
        replaceAndErase(*cast<TruncInst>(U), Mask);
    if (Wide->use_empty())
      Wide->eraseFromParent();
  }
}

void MyGPU::fitWarpSize(Module &M, const Processor &CPU) {
  markOtherWidths(M, CPU.WarpSize);
  recordWidth(M, CPU.WarpSize);
  if (!CPU.hasWideMasks())
    narrowMasks(M);
}

static bool isInToolchainHeader(const DILocation &Place) {
  SmallString<128> Path(Place.getFilename());
  sys::path::make_absolute(Place.getDirectory(), Path);
  return isToolchainHeader(Path);
}

bool MyGPU::refuseWrongWarpSize(Module &M, const Processor &CPU) {
  Function *Marker = M.getFunction(MarkName);
  if (!Marker)
    return false;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Mark = dyn_cast<CallInst>(&I);
      if (!Mark || getCallee(*Mark) != Marker)
        continue;
      StringRef Lanes = Mark->getFnAttr(LanesAttr).getValueAsString();
      StringRef Operation = Mark->getFnAttr(OperationAttr).getValueAsString();
      if (Operation.empty()) {
        refuse(I, formatv("the code was compiled for warps of {0} lanes, but "
                          "those of {1} have {2}; compile its source for {1}",
                          Lanes, CPU.Name, CPU.WarpSize));
        return true;
      }

      // The author knows the operation by its name in our headers, and needs
      // the line that calls it.
      std::string Name = ("'" + Operation + "'").str();
      const DILocation *Place = I.getDebugLoc();
      for (; Place && Place->getInlinedAt() && isInToolchainHeader(*Place);
           Place = Place->getInlinedAt())
        Name = formatv(
            "'{0}' ({1})",
            Place->getScope()->getSubprogram()->getName().split('<').first,
            Operation);
      I.setDebugLoc(Place);
      refuse(I, formatv("{0} needs warps of {1} lanes, but those of {2} have "
                        "{3}",
                        Name, Lanes, CPU.Name, CPU.WarpSize));
      return true;
    }
  return false;
}
