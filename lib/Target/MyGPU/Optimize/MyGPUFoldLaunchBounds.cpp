//===-- MyGPUFoldLaunchBounds.cpp - What a launch can be ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A range on an index lets the optimizer drop masks and sign extensions, and
/// see that address arithmetic does not wrap.
///
/// Needs:  checked built-ins. A device function has bounds only once they have
///         been propagated.
/// Leaves: a range on each index and size, or a constant where one is known.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static std::optional<ConstantRange> getRange(StringRef Name, const Function &F,
                                             const Processor &P) {
  auto Between = [](unsigned Least, unsigned Most) {
    return ConstantRange::getNonEmpty(APInt(32, Least), APInt(32, Most) + 1);
  };
  unsigned Threads = getMaxThreads(F).value_or(P.ThreadsPerBlock);
  if (Name == "lane.id")
    return Between(0, std::min<unsigned>(Threads, P.WarpSize) - 1);
  if (Name == "warp.size")
    return Between(P.WarpSize, P.WarpSize);
  if (Name == "warp.id")
    return Between(0, (Threads - 1) / P.WarpSize);

  auto [Quantity, Axis] = Name.rsplit('.');
  if (Quantity != "thread.id" && Quantity != "block.size")
    return std::nullopt;
  std::optional<BlockShape> Shape = getBlockSize(F);
  unsigned Most = Shape ? (*Shape)[Axis.front() - 'x'] : Threads;
  return Quantity == "thread.id" ? Between(0, Most - 1)
                                 : Between(Shape ? Most : 1, Most);
}

bool MyGPU::foldLaunchBounds(Module &M, const TargetMachine &TM) {
  bool Changed = false;
  for (Function &Callee : M) {
    StringRef Name = Callee.getName();
    if (!Name.consume_front(BuiltinPrefix))
      continue;
    for (User *U : make_early_inc_range(Callee.users())) {
      auto &Call = cast<CallBase>(*U);
      std::optional<ConstantRange> Range =
          getRange(Name, *Call.getFunction(), getProcessor(TM.getTargetCPU()));
      if (!Range || Range->isFullSet())
        continue;
      Changed = true;
      if (const APInt *Only = Range->getSingleElement())
        replaceAndErase(Call, ConstantInt::get(Call.getType(), *Only));
      else
        Call.addRangeRetAttr(*Range);
    }
  }
  return Changed;
}
