//===-- Decoder.h - From bytes to an Instruction ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DECODER_H
#define MYGPU_LIB_SIMULATOR_DECODER_H

#include "Instruction.h"
#include <memory>
#include <mutex>

namespace llvm {
class MCAsmInfo;
class MCContext;
class MCDisassembler;
class MCInst;
class MCInstPrinter;
class MCInstrInfo;
class MCRegisterInfo;
} // namespace llvm

namespace mygpu::sim {

/// Reads instructions with the target's own disassembler. Several threads may
/// print at once.
class Decoder {
public:
  explicit Decoder(const Processor &Machine);
  ~Decoder();

  /// The instruction that starts \p Bytes, if the processor has it.
  std::optional<Instruction> decode(llvm::ArrayRef<uint8_t> Bytes) const;

  /// Its text, as it would be disassembled at \p Offset.
  std::string print(llvm::ArrayRef<uint8_t> Bytes, uint64_t Offset) const;

private:
  std::optional<llvm::MCInst> disassemble(llvm::ArrayRef<uint8_t> Bytes) const;

  const Processor &Machine;
  std::unique_ptr<const llvm::MCRegisterInfo> MRI;
  std::unique_ptr<const llvm::MCAsmInfo> MAI;
  std::unique_ptr<const llvm::MCInstrInfo> MII;
  std::unique_ptr<const llvm::MCSubtargetInfo> STI;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
  mutable std::mutex Printing;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DECODER_H
