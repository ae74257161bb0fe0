//===-- MyGPUProcessor.cpp - A processor's limits and timing --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUProcessor.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::MyGPU;

#include "MyGPUGenProcessors.inc"

bool Processor::meets(Requirement Needed) const {
  switch (Needed) {
  case AnyMachine:
    return true;
  case WithBarriers:
    return !HasMaskStack;
  case WithMaskStack:
    return HasMaskStack;
  case WithNarrowMasks:
    return !hasWideMasks();
  case WithWideMasks:
    return hasWideMasks();
  }
  llvm_unreachable("unknown requirement");
}

unsigned Processor::getReadLatency(const Timing &Writer, Pipe Reader) const {
  if (Writer.Unit == Reader)
    return Writer.Latency;
  if (Writer.Unit == UniformPipe)
    return UniformCrossPipeLatency;
  const bool Forwards = Writer.Unit == ALUPipe || Writer.Unit == FMAPipe;
  return Writer.Latency + (Forwards ? CrossPipeDelay : 0);
}

unsigned Processor::getGuardLatency(const Timing &Writer) const {
  return std::max(getReadLatency(Writer, BranchPipe), GuardLatency);
}

unsigned Processor::getSafeLatency(const Timing &Writer,
                                   bool WritesPredicate) const {
  return std::max({Writer.Latency + CrossPipeDelay,
                   getReadLatency(Writer, MemoryPipe),
                   WritesPredicate ? getGuardLatency(Writer) : 0});
}

unsigned Processor::getGrantedRegisters(unsigned Registers) const {
  return alignTo(std::max(Registers, 1U), RegisterStep);
}

// A warp's registers all lie in one sub-core, so each sub-core rounds alone.
unsigned Processor::getWarpsForRegisters(unsigned Registers) const {
  unsigned PerSubCore =
      RegistersPerSM / SubCores / (getGrantedRegisters(Registers) * WarpSize);
  return std::min(PerSubCore * SubCores, WarpsPerSM);
}

unsigned Processor::getRegistersForWarps(unsigned Warps) const {
  unsigned PerSubCore = divideCeil(std::max(Warps, 1U), SubCores);
  unsigned Registers = RegistersPerSM / SubCores / PerSubCore / WarpSize;
  return std::min<unsigned>(alignDown(Registers, RegisterStep),
                            RegistersPerThread);
}

unsigned Processor::getResidentBlocks(unsigned Threads, unsigned Registers,
                                      uint64_t SharedBytes) const {
  if (Threads == 0 || Threads > ThreadsPerBlock ||
      SharedBytes > SharedBytesPerSM)
    return 0;
  unsigned Blocks =
      std::min<unsigned>(BlocksPerSM, getWarpsForRegisters(Registers) /
                                          divideCeil(Threads, WarpSize));
  if (SharedBytes == 0)
    return Blocks;
  return std::min<unsigned>(Blocks, SharedBytesPerSM /
                                        alignTo(SharedBytes, SharedStep));
}

unsigned Processor::getResidentWarps(unsigned Threads, unsigned Registers,
                                     uint64_t SharedBytes) const {
  return getResidentBlocks(Threads, Registers, SharedBytes) *
         divideCeil(Threads, WarpSize);
}

ArrayRef<Processor> MyGPU::getProcessors() { return Processors; }

const Processor *MyGPU::lookupProcessor(StringRef Name) {
  Expected<const Processor &> Found = findProcessor(Name);
  return errorToBool(Found.takeError()) ? nullptr : &*Found;
}

const Processor *MyGPU::lookupProcessorById(unsigned Id) {
  for (const Processor &P : Processors)
    if (P.Id == Id)
      return &P;
  return nullptr;
}

std::string MyGPU::describeUnknownProcessor(StringRef Name) {
  return toString(findProcessor(Name).takeError());
}

const Processor &MyGPU::getProcessor(StringRef Name) {
  // LLVM answers -mcpu=help with a list, and then carries on.
  const Processor *P = lookupProcessor(Name == "help" ? "" : Name);
  if (!P)
    reportFatalUsageError(Twine(describeUnknownProcessor(Name)));
  return *P;
}

const Processor &MyGPU::getProcessor(const MCSubtargetInfo &STI) {
  return getProcessor(STI.getCPU());
}
