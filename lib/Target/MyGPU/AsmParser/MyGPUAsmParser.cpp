//===-- MyGPUAsmParser.cpp - The assembler --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Connects the instruction and kernel parsers to LLVM's generic one, and gives
/// a safe control code to an instruction that is written without any.
///
//===----------------------------------------------------------------------===//

#include "AsmParser/MyGPUInstParser.h"
#include "AsmParser/MyGPUKernelParser.h"
#include "AsmParser/MyGPUNumberReader.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUInstChecker.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
/// The generic parser carries a statement from parseInstruction to
/// matchAndEmitInstruction as a list of operands. Ours is a list of this one.
struct Statement final : MCParsedAsmOperand, WrittenInst {
  bool isToken() const override { return false; }
  bool isImm() const override { return false; }
  bool isReg() const override { return false; }
  bool isMem() const override { return false; }
  MCRegister getReg() const override { return {}; }
  SMLoc getStartLoc() const override { return Inst.getLoc(); }
  SMLoc getEndLoc() const override { return Locations.back(); }
  void print(raw_ostream &OS, const MCAsmInfo &) const override {
    Inst.print(OS);
  }
};

class MyGPUAsmParser final : public MCTargetAsmParser {
public:
  MyGPUAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                 const MCInstrInfo &MII, const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII), Kernels(Parser), Numbers(Parser) {
  }

  void Initialize(MCAsmParser &Parser) override;
  bool tokenIsStartOfStatement(AsmToken::TokenKind Kind) override {
    return Kind == AsmToken::At;
  }

  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Reg, Start, End).isSuccess() &&
           TokError("expected a register");
  }
  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start,
                               SMLoc &End) override;

  bool parseInstruction(ParseInstructionInfo &, StringRef Name, SMLoc Loc,
                        OperandVector &Operands) override;
  bool matchAndEmitInstruction(SMLoc Loc, unsigned &Opcode,
                               OperandVector &Operands, MCStreamer &Out,
                               uint64_t &, bool) override;
  ParseStatus parseDirective(AsmToken Directive) override;
  bool equalIsAsmAssignment() override {
    Numbers.beginAssignment(/*Skip=*/1);
    return true;
  }
  void onBeginOfFile() override;
  void onEndOfFile() override;

  /// Only Microsoft's inline assembly calls this.
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  bool parseProcessor();
  ParseStatus checkInclude();

  KernelParser Kernels;
  NumberReader Numbers;
  bool HasSeenInstruction = false;
};
} // namespace

static bool isUTF16(StringRef Text) {
  return hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size()));
}

/// The lexer has read nothing yet, so it can still start past a byte-order
/// mark.
void MyGPUAsmParser::Initialize(MCAsmParser &Parser) {
  MCTargetAsmParser::Initialize(Parser);
  const SourceMgr &Sources = Parser.getSourceManager();
  const StringRef Text =
      Sources.getMemoryBuffer(Sources.getMainFileID())->getBuffer();
  if (StringRef Rest = Text; Rest.consume_front("\xef\xbb\xbf"))
    Parser.getLexer().setBuffer(Text, Rest.begin());
  // Each line would be an error of its own.
  if (isUTF16(Text)) {
    Parser.Error(SMLoc::getFromPointer(Text.begin()),
                 "the file is UTF-16; save it as UTF-8");
    Parser.getLexer().setBuffer(Text.take_back(0));
  }
}

void MyGPUAsmParser::onBeginOfFile() {
  MyGPUTargetStreamer::get(getStreamer()).OnAssignment =
      [this](const MCSymbol &Name, const MCExpr &Value) {
        Numbers.endAssignment(Name, Value);
      };
}

/// With inline assembly, the streamer outlives this parser.
void MyGPUAsmParser::onEndOfFile() {
  MyGPUTargetStreamer::get(getStreamer()).OnAssignment = nullptr;
  Kernels.finish();
}

ParseStatus MyGPUAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                             SMLoc &End) {
  ArrayRef<MCRegister> Found = findRegisters(getTok().getString());
  if (Found.empty())
    return ParseStatus::NoMatch;
  Reg = Found.front();
  Start = getTok().getLoc();
  End = getTok().getEndLoc();
  Lex();
  return ParseStatus::Success;
}

bool MyGPUAsmParser::parseInstruction(ParseInstructionInfo &, StringRef Name,
                                      SMLoc Loc, OperandVector &Operands) {
  auto Parsed = std::make_unique<Statement>();
  if (InstParser(getParser(), MII, Numbers, *Parsed).parse(Name, Loc))
    return true;
  Operands.push_back(std::move(Parsed));
  return false;
}

/// Cycles after which any instruction may use a fixed-latency result.
static unsigned getSafeDistance(const MCInstrDesc &Desc, const Processor &CPU) {
  const Timing &Time = CPU.timing(getInstrClass(Desc));
  if (Time.Scoreboarded || Desc.getNumDefs() == 0)
    return 1;
  return CPU.getSafeLatency(Time, writesPredicate(Desc));
}

/// Waits for all that is in flight, and leaves nothing in flight but a
/// scoreboard, which the next such code waits for.
static ControlCode getSafeCode(const MCInstrDesc &Desc, const Processor &CPU) {
  ControlCode Code;
  Code.Stall = std::min(getSafeDistance(Desc, CPU), ControlCode::MaxStall);
  Code.WaitMask = ControlCode::AllScoreboards;
  if (CPU.timing(getInstrClass(Desc)).Scoreboarded)
    (Desc.getNumDefs() ? Code.WriteScoreboard : Code.ReadScoreboard) = 0;
  return Code;
}

bool MyGPUAsmParser::matchAndEmitInstruction(SMLoc, unsigned &Opcode,
                                             OperandVector &Operands,
                                             MCStreamer &Out, uint64_t &,
                                             bool) {
  auto &Written = static_cast<Statement &>(*Operands.front());
  MCInst &Inst = Written.Inst;
  Opcode = Inst.getOpcode();
  const MCInstrDesc &Desc = MII.get(Opcode);
  const Processor &CPU = getProcessor(getSTI());

  unsigned Uncovered = 0;
  if (MCOperand &Control = Inst.getOperand(getControlIndex(Desc));
      Control.getImm() == 0 && !CPU.HasInterlocks) {
    const ControlCode Code = getSafeCode(Desc, CPU);
    Control.setImm(Code.encode());
    Uncovered = getSafeDistance(Desc, CPU) - Code.Stall;
  }
  if (auto Problem =
          checkInstruction(Inst, MII, *getContext().getRegisterInfo(), CPU))
    return Error(Problem->Operand ? Written.Locations[*Problem->Operand]
                                  : Inst.getLoc(),
                 Problem->Message);
  Out.emitInstruction(Inst, getSTI());
  HasSeenInstruction = true;

  // A matrix operation takes longer than one stall count can say.
  for (ControlCode Code; Uncovered; Uncovered -= Code.Stall) {
    Code.Stall = std::min(Uncovered, ControlCode::MaxStall);
    Out.emitInstruction(MCInstBuilder(NOP)
                            .setLoc(Inst.getLoc())
                            .addReg(PT)
                            .addImm(0)
                            .addImm(Code.encode()),
                        getSTI());
  }
  return false;
}

/// .processor NAME, which overrides -mcpu and -mygpu-figures.
bool MyGPUAsmParser::parseProcessor() {
  const SMLoc Loc = getTok().getLoc();
  StringRef Name;
  if (getParser().parseIdentifier(Name) || Name.empty())
    return Error(Loc, "expected the name of a processor");
  const Processor *CPU =
      lookupProcessor(Name.contains(':') ? Name.str() : Name.lower());
  if (!CPU)
    return Error(Loc, describeUnknownProcessor(Name));

  if (CPU->Name != getProcessor(getSTI()).Name) {
    if (HasSeenInstruction || Kernels.hasSeenKernel())
      return Error(
          Loc, "the processor cannot change after an instruction or a kernel");
    STI = &getContext().getSubtargetCopy(
        *createSubtargetInfo(getSTI().getTargetTriple(), *CPU, ""));
  }
  MyGPUTargetStreamer::get(getStreamer()).emitProcessor(*CPU);
  return parseEOL();
}

/// Leaves .include to LLVM, unless the file is one that it cannot read.
ParseStatus MyGPUAsmParser::checkInclude() {
  if (getTok().isNot(AsmToken::String))
    return ParseStatus::NoMatch;
  std::string Path;
  auto File = getParser().getSourceManager().OpenIncludeFile(
      getTok().getStringContents().str(), Path);
  if (File && isUTF16((*File)->getBuffer()))
    return TokError("'" + Path + "' is UTF-16; save it as UTF-8");
  return ParseStatus::NoMatch;
}

ParseStatus MyGPUAsmParser::parseDirective(AsmToken Directive) {
  const std::string Name = Directive.getIdentifier().drop_front().lower();
  if (Name == "processor")
    return parseProcessor();
  if (Name == "include")
    return checkInclude();
  if (is_contained({"set", "equ", "equiv"}, Name))
    Numbers.beginAssignment(/*Skip=*/2);
  if (StringRef(Name).starts_with("cfi_"))
    return Error(Directive.getLoc(),
                 "call frame information is not supported: nothing unwinds");
  return Kernels.parseDirective(Name, Directive.getLoc(),
                                getProcessor(getSTI()));
}

extern "C" void LLVMInitializeMyGPUAsmParser() {
  RegisterMCAsmParser<MyGPUAsmParser> Parser(getTheMyGPUTarget());
}
