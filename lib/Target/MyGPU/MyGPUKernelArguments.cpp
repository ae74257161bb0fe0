//===-- MyGPUKernelArguments.cpp - Where a kernel's arguments lie ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUKernelArguments.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::MyGPU;

static MyGPUArgumentKind getKind(Type *Ty) {
  if (Ty->isIntegerTy())
    return MyGPUIntegerArgument;
  if (Ty->isFloatingPointTy())
    return MyGPUFloatArgument;
  if (!Ty->isPointerTy())
    return MyGPUBytesArgument;
  switch (Ty->getPointerAddressSpace()) {
  case SharedSpace:
    return MyGPUSharedArgument;
  case ConstantSpace:
    return MyGPUConstantArgument;
  default:
    return MyGPUGlobalArgument;
  }
}

/// Appends to \p Layout, and returns the offset at which the arguments end.
static uint64_t layout(const Function &F,
                       SmallVectorImpl<MyGPUArgument> &Layout) {
  const DataLayout &DL = F.getDataLayout();
  uint64_t End = FirstArgumentOffset;
  for (const Argument &Arg : F.args()) {
    Type *Object = Arg.getPointeeInMemoryValueType();
    Type *Ty = Object ? Object : Arg.getType();
    MyGPUArgument Entry = {Object ? MyGPUBytesArgument : getKind(Ty)};
    uint64_t Size = DL.getTypeAllocSize(Ty).getKnownMinValue();
    Align Alignment = DL.getABITypeAlign(Ty);

    if (Object) {
      Alignment = Arg.getParamAlign().value_or(Alignment);
    } else if (Ty->isPointerTy()) {
      // In memory, a shared pointer is padded to the size of a generic one.
      Size = DL.getTypeStoreSize(Ty);
      Alignment = Align(Size);
      if (MaybeAlign Pointee = Arg.getParamAlign())
        Entry.Alignment = Pointee->value();
    }

    End = alignTo(End, Alignment);
    Entry.Offset = End;
    Entry.Size = Size;
    End += Size;
    Layout.push_back(Entry);
  }
  return End;
}

SmallVector<MyGPUArgument> MyGPU::layoutKernelArguments(const Function &F) {
  SmallVector<MyGPUArgument> Layout;
  layout(F, Layout);
  return Layout;
}

uint64_t MyGPU::getKernelArgumentBytes(const Function &F) {
  SmallVector<MyGPUArgument> Layout;
  return layout(F, Layout) - FirstArgumentOffset;
}
