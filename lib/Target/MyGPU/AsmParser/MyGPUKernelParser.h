//===-- MyGPUKernelParser.h - Parse .kernel and .function blocks ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ASMPARSER_MYGPUKERNELPARSER_H
#define MYGPU_LIB_TARGET_MYGPU_ASMPARSER_MYGPUKERNELPARSER_H

#include "MCTargetDesc/MyGPUDescriptor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

namespace llvm::MyGPU {

/// Each line of a block is a directive of its own, so that macros and
/// conditionals work inside one.
class KernelParser {
public:
  explicit KernelParser(MCAsmParser &Parser) : Parser(Parser) {}

  /// \p Name is in lower case, and has no dot.
  ParseStatus parseDirective(StringRef Name, SMLoc Loc, const Processor &CPU);

  /// Reports what only the end of the file can show.
  void finish();

  bool hasSeenKernel() const { return !Declared.empty(); }

private:
  struct Block {
    /// "kernel" or "function".
    StringRef Kind;
    const MCSymbol *Entry;
    SMLoc Loc;
    MyGPUDescriptor Descriptor = {};
    std::vector<MyGPUArgument> Arguments;
    SmallPtrSet<const DescriptorField *, 8> Given;

    bool isKernel() const { return Kind == "kernel"; }
  };

  bool parseBegin(StringRef Kind);
  bool parseField(const DescriptorField &Field, SMLoc Loc,
                  const Processor &CPU);
  bool parseArgument();
  bool parseKeyAndValue(StringRef Key, uint32_t &Value);
  bool parseEnd(StringRef Name, SMLoc Loc, const Processor &CPU);
  bool report(SMLoc Loc, Error E);

  MCAsmParser &Parser;
  std::optional<Block> Open;
  MapVector<const MCSymbol *, SMLoc> Declared;
};

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_ASMPARSER_MYGPUKERNELPARSER_H
