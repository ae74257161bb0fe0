//===-- MyGPUAsmPrinter.cpp - Hand machine code to the MC layer -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AsmParser/MyGPUInstParser.h"
#include "MCTargetDesc/MyGPUInstPrinter.h"
#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "MyGPUDebugGlobals.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "MyGPURelocatable.h"
#include "MyGPUResourceUsage.h"
#include "MyGPUTargetMachine.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Check.h"
#include "mygpu/Target.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

class MyGPUAsmPrinter final : public AsmPrinter {
public:
  static char ID;
  MyGPUAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer), ID),
        ST(static_cast<MyGPUTargetMachine &>(TM).getSubtarget()) {}

  StringRef getPassName() const override { return "MyGPU assembly printer"; }

private:
  bool doInitialization(Module &M) override;
  bool runOnMachineFunction(MachineFunction &MF) override;
  void emitStartOfAsmFile(Module &M) override;
  void emitEndOfAsmFile(Module &M) override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitGlobalVariable(const GlobalVariable *GV) override;
  const MCExpr *lowerConstant(const Constant *C, const Constant *Base,
                              uint64_t Offset) override;
  bool PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                       const char *Modifier, raw_ostream &OS) override;
  void PrintSymbolOperand(const MachineOperand &MO, raw_ostream &OS) override;

  MCOperand lowerOperand(const MachineOperand &MO) const;
  const MCSection *getSectionOf(const Constant &C, bool &IsKnown) const;

  const MyGPUSubtarget &ST;
  ResourceUsage Resources;
  DebugGlobals Described;
  SmallVector<const Function *> Emitted;
  uint64_t VariableBytes = 0;
};

} // namespace

char MyGPUAsmPrinter::ID;

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT void
LLVMInitializeMyGPUAsmPrinter() {
  RegisterAsmPrinter<MyGPUAsmPrinter> X(getTheMyGPUTarget());
}

/// Makes the line table say what the kernel's author wants to know.
static void refineLines(MachineFunction &MF, DISubprogram &Scope) {
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      const DILocation *Place = MI.getDebugLoc();
      while (Place && Place->getInlinedAt() &&
             isToolchainHeader(Place->getFile()))
        Place = Place->getInlinedAt();
      // A hoisted load has no line, and would fault under its neighbour's.
      if (!Place && MI.mayLoadOrStore())
        Place = DILocation::get(Scope.getContext(), 0, 0, &Scope);
      MI.setDebugLoc(Place);
    }
  }
}

bool MyGPUAsmPrinter::doInitialization(Module &M) {
  Described.begin(M, *this, [&] { AsmPrinter::doInitialization(M); });
  return true;
}

bool MyGPUAsmPrinter::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  uint64_t Frame = ST.getFrameLowering()->getFrameBytes(MF);
  unsigned Limit = ST.getProcessor().PrivateBytesPerThread;
  // Its offsets might not even encode.
  if (Frame > Limit) {
    F.getContext().diagnose(DiagnosticInfoResourceLimit(
        F, "private memory", Frame, Limit, DS_Error));
    return false;
  }
  Resources.add(MF);
  Emitted.push_back(&F);
  if (DISubprogram *Scope = F.getSubprogram())
    refineLines(MF, *Scope);
  return AsmPrinter::runOnMachineFunction(MF);
}

/// LLVM's assembler has no escape for the end of a line, and acts on the others
/// here even if they are quoted.
static bool canBeLabel(StringRef Name) {
  static constexpr StringLiteral Reserved[] = {
      ".",      ".else", ".elseif", ".endif", ".if",    ".ifb",     ".ifc",
      ".ifdef", ".ifeq", ".ifeqs",  ".ifge",  ".ifgt",  ".ifle",    ".iflt",
      ".ifnb",  ".ifnc", ".ifndef", ".ifne",  ".ifnes", ".ifnotdef"};
  return Name.find_first_of("\n\r") == StringRef::npos &&
         !is_contained(Reserved, Name.lower());
}

static std::string escape(StringRef Name) {
  std::string Text;
  raw_string_ostream(Text).write_escaped(Name);
  return Text;
}

void MyGPUAsmPrinter::emitStartOfAsmFile(Module &M) {
  if (OutStreamer->hasRawTextSupport())
    for (const GlobalValue &GV : M.global_values())
      if (const MCSymbol *Name = getSymbol(&GV);
          !canBeLabel(Name->getName()) ||
          (Name->isTemporary() && !GV.hasLocalLinkage()))
        M.getContext().emitError("assembly cannot name '" +
                                 escape(GV.getName()) +
                                 "'; rename it, or write a code object");
  MyGPUTargetStreamer::get(*OutStreamer).emitProcessor(ST.getProcessor());
}

void MyGPUAsmPrinter::emitEndOfAsmFile(Module &M) {
  Described.end(M, *this);
  MyGPUTargetStreamer &Out = MyGPUTargetStreamer::get(*OutStreamer);
  const Processor &CPU = ST.getProcessor();
  const bool IsWhole = !isRelocatable(M);
  for (const Function *F : Emitted) {
    if (isKernel(*F))
      Out.emitKernel(*getSymbol(F),
                     IsWhole ? Resources.describe(*F, CPU)
                             : Resources.getOwn(*F),
                     layoutKernelArguments(*F), CPU);
    else if (!IsWhole)
      Out.emitFunction(*getSymbol(F), Resources.getOwn(*F), CPU);
  }
}

MCOperand MyGPUAsmPrinter::lowerOperand(const MachineOperand &MO) const {
  switch (MO.getType()) {
  case MachineOperand::MO_Register:
    return MCOperand::createReg(MO.getReg());
  case MachineOperand::MO_Immediate:
    return MCOperand::createImm(MO.getImm());
  case MachineOperand::MO_TargetIndex:
    return MCOperand::createImm(makeBankReference(MO.getOffset()));
  case MachineOperand::MO_MachineBasicBlock:
    return MCOperand::createExpr(
        MCSymbolRefExpr::create(MO.getMBB()->getSymbol(), OutContext));
  default:
    break;
  }

  MYGPU_CHECK(MO.isGlobal(), "an operand of a kind that cannot be encoded");
  const MCExpr *Address =
      MCSymbolRefExpr::create(getSymbol(MO.getGlobal()), OutContext);
  if (MO.getOffset())
    Address = MCBinaryExpr::createAdd(
        Address, MCConstantExpr::create(MO.getOffset(), OutContext),
        OutContext);
  if (unsigned Word = MO.getTargetFlags())
    Address = MCSpecifierExpr::create(Address, Word == MO_Low ? S_Lo : S_Hi,
                                      OutContext);
  return MCOperand::createExpr(Address);
}

void MyGPUAsmPrinter::emitInstruction(const MachineInstr *MI) {
  MYGPU_CHECK(!MI->isPseudo(), "a pseudo-instruction was never expanded");
  MCInst Inst;
  Inst.setOpcode(MI->getOpcode());
  for (const MachineOperand &MO : MI->explicit_operands())
    Inst.addOperand(lowerOperand(MO));
  // Selection writes a true i1 as -1.
  MCOperand &Negated = Inst.getOperand(getGuardIndex(MI->getDesc()) + 1);
  Negated.setImm(Negated.getImm() != 0);
  EmitToStreamer(*OutStreamer, Inst);
}

/// The section that \p C moves with, if any. Clears \p IsKnown if it holds a
/// distance between two sections.
const MCSection *MyGPUAsmPrinter::getSectionOf(const Constant &C,
                                               bool &IsKnown) const {
  if (const auto *GV = dyn_cast<GlobalValue>(&C)) {
    const GlobalObject *Object = GV->getAliaseeObject();
    if (!Object || Object->isDeclaration() ||
        Object->getAddressSpace() == SharedSpace)
      return nullptr;
    return getObjFileLowering().SectionForGlobal(Object, TM);
  }
  auto Sections = map_to_vector(C.operand_values(), [&](const Value *Part) {
    return getSectionOf(*cast<Constant>(Part), IsKnown);
  });
  if (isa<SubOperator>(C) && Sections[1]) {
    IsKnown &= Sections[0] == Sections[1];
    return nullptr;
  }
  erase(Sections, nullptr);
  return Sections.empty() ? nullptr : Sections.front();
}

void MyGPUAsmPrinter::emitGlobalVariable(const GlobalVariable *GV) {
  // Once it has been placed, a shared variable is only an offset.
  if ((GV->getAddressSpace() == SharedSpace && !isPlacedByLinker(*GV)) ||
      VariableBytes > UINT32_MAX)
    return;
  bool IsKnown = true;
  if (GV->hasInitializer())
    getSectionOf(*GV->getInitializer(), IsKnown);
  if (!IsKnown)
    return GV->getContext().emitError(
        "the initializer of '" + GV->getName() +
        "' needs the distance between two sections, which is not known until "
        "they are loaded");
  // An object loads where one register can address it. Say so before writing
  // gigabytes.
  if (GV->hasInitializer())
    VariableBytes += getDataLayout().getTypeAllocSize(GV->getValueType());
  if (VariableBytes > UINT32_MAX)
    GV->getContext().emitError("with '" + GV->getName() +
                               "', the variables take " + Twine(VariableBytes) +
                               " bytes, but a code object must be under 4 GiB");
  else
    AsmPrinter::emitGlobalVariable(GV);
}

const MCExpr *MyGPUAsmPrinter::lowerConstant(const Constant *C,
                                             const Constant *Base,
                                             uint64_t Offset) {
  auto Number = [&](int64_t Value) {
    return MCConstantExpr::create(Value, OutContext);
  };
  if (const auto *Local = dyn_cast<DSOLocalEquivalent>(C))
    C = Local->getGlobalValue();
  if (const auto *GV = dyn_cast<GlobalValue>(C))
    if (std::optional<ConstantRange> Place = GV->getAbsoluteSymbolRange())
      return Number(Place->getLower().getZExtValue());

  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(C);
  if (!Cast || TM.isNoopAddrSpaceCast(Cast->getSrcAddressSpace(),
                                      Cast->getDestAddressSpace()))
    return AsmPrinter::lowerConstant(C, Base, Offset);
  // Nothing but null can be cast into a window before the kernel runs.
  std::optional<uint32_t> Window = getWindow(Cast->getSrcAddressSpace());
  if (!Window)
    return Number(WindowNull);
  return MCBinaryExpr::createAdd(
      lowerConstant(cast<Constant>(Cast->getPointerOperand()), Base, Offset),
      Number(Make_64(*Window, 0)), OutContext);
}

/// In quotes, the name of a register is a symbol's.
void MyGPUAsmPrinter::PrintSymbolOperand(const MachineOperand &MO,
                                         raw_ostream &OS) {
  StringRef Name = getSymbol(MO.getGlobal())->getName();
  if (!looksLikeRegister({AsmToken::Identifier, Name}))
    return AsmPrinter::PrintSymbolOperand(MO, OS);
  OS << '"' << Name << '"';
  printOffset(MO.getOffset(), OS);
}

bool MyGPUAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                                      const char *Modifier, raw_ostream &OS) {
  const MachineOperand &MO = MI->getOperand(Index);
  if (Modifier && *Modifier) {
    if (!AsmPrinter::PrintAsmOperand(MI, Index, Modifier, OS))
      return false;
    // The text is assembled all the same, and a gap would be a second error.
    PrintAsmOperand(MI, Index, nullptr, OS);
    return true;
  }
  if (MO.isReg())
    OS << MyGPUInstPrinter::getRegisterName(MO.getReg());
  else if (MO.isImm())
    OS << MO.getImm();
  else if (MO.isGlobal())
    PrintSymbolOperand(MO, OS);
  else
    return true;
  return false;
}
