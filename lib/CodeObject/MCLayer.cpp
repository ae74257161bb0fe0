//===-- MCLayer.cpp - The target's MC classes, set up ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCLayer.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"

using namespace llvm;
using namespace mygpu;

static const Target &getRegisteredTarget() {
  registerMCLayer();
  return getTheMyGPUTarget();
}

MCLayer::MCLayer(const MyGPU::Processor &CPU)
    : Target(getRegisteredTarget()), Triple(TargetTriple),
      MRI(Target.createMCRegInfo(Triple)), MII(Target.createMCInstrInfo()),
      MAI(Target.createMCAsmInfo(*MRI, Triple, Options)),
      STI(MyGPU::createSubtargetInfo(Triple, CPU, "")),
      Context(Triple, MAI.get(), MRI.get(), STI.get(), nullptr, &Options),
      Decoder(Target.createMCDisassembler(*STI, Context)) {}

std::optional<MCInst> MCLayer::decode(ArrayRef<uint8_t> Bytes) const {
  MCInst Inst;
  uint64_t Size;
  if (!Decoder->getInstruction(Inst, Size, Bytes, 0, nulls()))
    return std::nullopt;
  return Inst;
}
