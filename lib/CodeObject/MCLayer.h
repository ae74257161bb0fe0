//===-- MCLayer.h - The target's MC classes, set up -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_MCLAYER_H
#define MYGPU_LIB_CODEOBJECT_MCLAYER_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

namespace mygpu {

struct MCLayer {
  explicit MCLayer(const llvm::MyGPU::Processor &CPU);

  /// The instruction that \p Bytes starts with, if it is one.
  std::optional<llvm::MCInst> decode(llvm::ArrayRef<uint8_t> Bytes) const;

  const llvm::Target &Target;
  const llvm::Triple Triple;
  const llvm::MCTargetOptions Options;
  const std::unique_ptr<const llvm::MCRegisterInfo> MRI;
  const std::unique_ptr<const llvm::MCInstrInfo> MII;
  const std::unique_ptr<const llvm::MCAsmInfo> MAI;
  const std::unique_ptr<const llvm::MCSubtargetInfo> STI;
  llvm::MCContext Context;
  const std::unique_ptr<const llvm::MCDisassembler> Decoder;
};

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_MCLAYER_H
