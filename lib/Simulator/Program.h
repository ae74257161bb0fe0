//===-- Program.h - A module's code, decoded once -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROGRAM_H
#define MYGPU_LIB_SIMULATOR_PROGRAM_H

#include "Instruction.h"
#include "mygpu/Simulator.h"

namespace mygpu::sim {

class Decoder;

class Program {
public:
  /// Decodes \p Bytes, which are relocated to \p Address. Bytes that are no
  /// instruction are a fault only if they are run.
  Program(const Processor &Machine, std::vector<uint8_t> Bytes,
          uint32_t Address, const DebugInfo &Lines);
  ~Program();

  /// Null if no instruction starts there.
  const Instruction *atOffset(uint64_t Offset) const;
  const Instruction *atAddress(uint32_t Address) const {
    return atOffset(uint64_t(Address) - Base);
  }

  const DebugInfo &debugInfo() const { return Lines; }
  KernelFault::Site describe(const Instruction &I) const;
  /// The same, but with a line nearby if it has none of its own.
  KernelFault::Site describeFault(const Instruction &I) const;

private:
  std::unique_ptr<Decoder> Reader;
  std::vector<uint8_t> Bytes;
  uint32_t Base;
  const DebugInfo &Lines;
  /// With one more at the end, to catch a lane that runs on.
  std::vector<Instruction> Instructions;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROGRAM_H
