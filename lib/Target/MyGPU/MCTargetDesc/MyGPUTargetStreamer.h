//===-- MyGPUTargetStreamer.h - Emit MyGPU's directives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUTARGETSTREAMER_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUTARGETSTREAMER_H

#include "mygpu/Descriptor.h"
#include "llvm/MC/MCStreamer.h"

namespace llvm {

class formatted_raw_ostream;

namespace MyGPU {
struct Processor;
} // namespace MyGPU

/// This base class writes nothing.
class MyGPUTargetStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  static MyGPUTargetStreamer &get(MCStreamer &S) {
    return static_cast<MyGPUTargetStreamer &>(*S.getTargetStreamer());
  }

  /// Names the processor of the whole file. It goes before any code, so that
  /// the text assembles without -mcpu.
  virtual void emitProcessor(const MyGPU::Processor &CPU) {}

  /// Declares the code at \p Entry a kernel, or reports at \p Loc why \p CPU
  /// could not launch it. Version, ProcessorId and Entry are filled in here.
  /// The current section stays as it is.
  void emitKernel(const MCSymbol &Entry, MyGPUDescriptor Descriptor,
                  ArrayRef<MyGPUArgument> Arguments,
                  const MyGPU::Processor &CPU, SMLoc Loc = {});

  /// Records for the linker what the device function at \p Entry uses itself.
  void emitFunction(const MCSymbol &Entry, MyGPUDescriptor Usage,
                    const MyGPU::Processor &CPU);

  /// LLVM's parser tells ours of an assignment in no other way.
  std::function<void(const MCSymbol &, const MCExpr &)> OnAssignment;

  void emitAssignment(MCSymbol *Name, const MCExpr *Value) override {
    if (OnAssignment)
      OnAssignment(*Name, *Value);
  }

private:
  virtual void emitValidKernel(const MCSymbol &Entry,
                               const MyGPUDescriptor &Descriptor,
                               ArrayRef<MyGPUArgument> Arguments) {}
  virtual void emitValidFunction(const MCSymbol &Entry,
                                 const MyGPUDescriptor &Usage) {}
};

MCTargetStreamer *createMyGPUAsmTargetStreamer(MCStreamer &S,
                                               formatted_raw_ostream &OS,
                                               MCInstPrinter *Printer);
MCTargetStreamer *createMyGPUObjectTargetStreamer(MCStreamer &S,
                                                  const MCSubtargetInfo &STI);
MCTargetStreamer *createMyGPUNullTargetStreamer(MCStreamer &S);

} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUTARGETSTREAMER_H
