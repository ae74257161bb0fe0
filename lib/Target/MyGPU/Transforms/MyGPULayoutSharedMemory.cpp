//===-- MyGPULayoutSharedMemory.cpp - Place shared variables --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a relocatable module, the linker places the variables that other objects'
/// kernels can reach. They come after each kernel's own.
///
/// Needs:  final alignments, and no dead functions.
/// Leaves: !absolute_symbol on each shared variable that has been placed, and
///         "mygpu-shared-bytes" on each kernel.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUKernelResources.h"
#include "MyGPUKernelArguments.h"
#include "MyGPURelocatable.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
struct Reach {
  explicit Reach(GlobalVariable &GV);

  SetVector<Value *> Users;
  /// Whether other objects can reach it too.
  bool IsOpen = false;
};
} // namespace

Reach::Reach(GlobalVariable &GV) {
  const bool IsRelocatable = isRelocatable(*GV.getParent());
  Users.insert(&GV);
  for (size_t Next = 0; Next != Users.size(); ++Next) {
    auto *F = dyn_cast<Function>(Users[Next]);
    if (F && isKernel(*F))
      continue;
    if (auto *Named = dyn_cast<GlobalValue>(Users[Next]);
        Named && IsRelocatable)
      IsOpen |=
          F ? hasUnknownCallers(*F) : Named != &GV || !Named->hasLocalLinkage();
    if (F && F->hasAddressTaken()) {
      Users.insert_range(make_pointer_range(*GV.getParent()));
      continue;
    }
    for (User *U : Users[Next]->users()) {
      auto *I = dyn_cast<Instruction>(U);
      Users.insert(I ? I->getFunction() : U);
    }
  }
}

bool MyGPU::layoutSharedMemory(Module &M, const TargetMachine &TM) {
  const DataLayout &DL = M.getDataLayout();
  const auto Kernels = to_vector(make_pointer_range(make_filter_range(
      M, [](const Function &F) { return isKernel(F) && !F.isDeclaration(); })));
  DenseMap<const Value *, unsigned> Numbers;
  for (auto [Number, Kernel] : enumerate(Kernels))
    Numbers[Kernel] = Number;
  auto GetKernels = [&](const Reach &Reached) {
    SmallVector<unsigned, 2> Found;
    for (const Value *User : Reached.Users)
      if (auto Number = Numbers.find(User); Number != Numbers.end())
        Found.push_back(Number->second);
    return Found;
  };

  SmallVector<GlobalVariable *> Placed;
  SmallVector<SharedVariable> Variables;
  for (GlobalVariable &GV : M.globals()) {
    if (GV.getAddressSpace() != SharedSpace || GV.isDeclaration())
      continue;
    GV.setAlignment(GV.getPointerAlignment(DL));
    if (const Reach Reached(GV); !Reached.IsOpen) {
      Placed.push_back(&GV);
      Variables.push_back({DL.getTypeAllocSize(GV.getValueType()),
                           *GV.getAlign(), GetKernels(Reached)});
    }
  }
  SmallVector<uint64_t> Ends(Kernels.size());
  placeSharedVariables(Variables, Ends);

  for (auto [GV, Place] : zip_equal(Placed, Variables)) {
    APInt Address =
        APInt(64, Place.Offset).trunc(DL.getPointerSizeInBits(SharedSpace));
    GV->setMetadata(
        LLVMContext::MD_absolute_symbol,
        MDBuilder(M.getContext()).createRange(Address, Address + 1));
  }

  for (GlobalVariable &GV : make_filter_range(M.globals(), isSizedAtLaunch)) {
    const Align Alignment = GV.getAlign().valueOrOne();
    if (Alignment <= MaxAccessBytes)
      continue;
    const Reach Reached(GV);
    for (unsigned Kernel : GetKernels(Reached))
      if (!alignLaunchSharedMemory(Ends[Kernel], Alignment,
                                   layoutKernelArguments(*Kernels[Kernel]))) {
        refuse(*Kernels[Kernel],
               formatv("'{0}' cannot be aligned to {1} bytes, as it follows "
                       "the kernel's shared arguments",
                       GV.getName(), Alignment.value()));
        return true;
      }
    if (isRelocatable(M))
      for (Value *User : Reached.Users)
        if (auto *F = dyn_cast<Function>(User))
          F->addFnAttr(SharedAlignmentAttr, utostr(Alignment.value()));
  }

  const Processor &P = getProcessor(TM.getTargetCPU());
  for (auto [Kernel, Bytes] : zip_equal(Kernels, Ends)) {
    if (Bytes > P.SharedBytesPerSM) {
      refuse(*Kernel,
             formatv("the kernel needs {0} bytes of shared memory, but "
                     "{1} has {2}",
                     Bytes, P.Name, P.SharedBytesPerSM));
      break;
    }
    // A narrow atomic operation touches the whole of its word.
    Kernel->addFnAttr(SharedBytesAttr,
                      utostr(alignTo(Bytes, sizeof(uint32_t))));
  }
  return true;
}
