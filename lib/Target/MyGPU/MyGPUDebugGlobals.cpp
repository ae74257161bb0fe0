//===-- MyGPUDebugGlobals.cpp - Global variables in DWARF -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUDebugGlobals.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUSourceFiles.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// Clang writes NVPTX's address classes. Our own 5 has 32 bits.
static DIDerivedType *importAddressClass(DIDerivedType &Pointer) {
  constexpr unsigned NVPTXGlobal = 5, NVPTXShared = 8;
  const std::optional<unsigned> Class = Pointer.getDWARFAddressSpace();
  if (Class != NVPTXShared &&
      (Class != NVPTXGlobal || Pointer.getSizeInBits() != 64))
    return &Pointer;
  return DIDerivedType::get(Pointer.getContext(), Pointer.getTag(),
                            Pointer.getRawName(), Pointer.getFile(),
                            Pointer.getLine(), Pointer.getScope(),
                            Pointer.getBaseType(), Pointer.getSizeInBits(),
                            Pointer.getAlignInBits(), Pointer.getOffsetInBits(),
                            Class == NVPTXShared ? SharedSpace : GlobalSpace,
                            std::nullopt, Pointer.getFlags());
}

bool MyGPU::isToolchainHeader(const DIFile *File) {
  if (!File)
    return false;
  SmallString<128> Path = File->getFilename();
  sys::path::make_absolute(File->getDirectory(), Path);
  return isToolchainHeader(Path);
}

/// Clang has none for some of the system's headers, and a line table has
/// checksums for all of its files or for none.
static DIFile *addChecksum(DIFile &File) {
  if (File.getChecksum() || !isToolchainHeader(&File))
    return &File;
  const std::string Zeros(32, '0');
  return DIFile::get(File.getContext(), File.getFilename(), File.getDirectory(),
                     {{DIFile::CSK_MD5, Zeros}}, File.getSource());
}

static MDNode *importNode(MDNode &Node, bool HasChecksums) {
  if (auto *File = dyn_cast<DIFile>(&Node); File && HasChecksums)
    return addChecksum(*File);
  auto *Type = dyn_cast<DIDerivedType>(&Node);
  return Type ? importAddressClass(*Type) : &Node;
}

static void importNodes(Module &M) {
  bool HasChecksums = true;
  for (DICompileUnit *Unit : M.debug_compile_units()) {
    HasChecksums &= Unit->getFile()->getChecksum().has_value();
    // The standard headers' using-declarations would outweigh most programs.
    SmallVector<Metadata *> Own;
    for (DIImportedEntity *Entity : Unit->getImportedEntities())
      if (!isToolchainHeader(Entity->getFile()))
        Own.push_back(Entity);
    Unit->replaceImportedEntities(MDTuple::get(M.getContext(), Own));
  }

  SetVector<MDNode *> Nodes;
  Nodes.insert_range(M.debug_compile_units());
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      if (DILocation *Place = I.getDebugLoc())
        Nodes.insert(Place);
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        Nodes.insert(Record.getVariable());
    }
  }
  DenseMap<MDNode *, MDNode *> Imported;
  for (size_t Next = 0; Next != Nodes.size(); ++Next) {
    MDNode &Node = *Nodes[Next];
    for (auto [Index, Operand] : enumerate(Node.operands())) {
      auto *Part = dyn_cast_if_present<MDNode>(Operand);
      if (!Part)
        continue;
      MDNode *&Known = Imported[Part];
      if (!Known)
        Nodes.insert(Known = importNode(*Part, HasChecksums));
      Node.replaceOperandWith(Index, Known);
    }
  }
}

/// Null for a part of a variable, since a debugger looks for one symbol.
static DIGlobalVariableExpression *
describe(const GlobalVariable &GV, const DIGlobalVariableExpression &Given) {
  if (Given.getExpression()->isFragment() || !GV.hasName())
    return nullptr;
  LLVMContext &Context = GV.getContext();
  unsigned Class = 0;
  const DIExpression *Rest =
      DIExpression::extractAddressClass(Given.getExpression(), Class);
  SmallVector<uint64_t> Operations;
  if (Rest)
    append_range(Operations, Rest->getElements());

  DIGlobalVariable &Variable = *Given.getVariable();
  if (GV.getAddressSpace() == SharedSpace) {
    append_values(Operations, dwarf::DW_OP_constu, SharedSpace,
                  dwarf::DW_OP_swap, dwarf::DW_OP_xderef);
  } else if (GV.getName() != Variable.getName()) {
    // Clang gives none to a function's static variable.
    constexpr unsigned LinkageNameOperand = 5;
    Variable.replaceOperandWith(LinkageNameOperand,
                                MDString::get(Context, GV.getName()));
  }
  return DIGlobalVariableExpression::get(
      Context, &Variable, DIExpression::get(Context, Operations));
}

void DebugGlobals::begin(Module &M, AsmPrinter &Printer,
                         function_ref<void()> Describe) {
  if (none_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
        return Unit->getEmissionKind() == DICompileUnit::FullDebug;
      }))
    return Describe();
  importNodes(M);

  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> StandIns;
  for (GlobalVariable *GV : to_vector(make_pointer_range(M.globals()))) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    GV->getDebugInfo(Descriptions);
    if (Descriptions.empty())
      continue;
    GV->eraseMetadata(LLVMContext::MD_dbg);
    auto *StandIn = new GlobalVariable(
        M, GV->getValueType(), /*isConstant=*/true, GlobalValue::PrivateLinkage,
        PoisonValue::get(GV->getValueType()),
        ".Lvariable" + Twine(StandIns.size()));
    for (DIGlobalVariableExpression *Given : Descriptions)
      if (DIGlobalVariableExpression *Own = describe(*GV, *Given))
        StandIn->addDebugInfo(Own);
    StandIns.emplace_back(GV, StandIn);
  }
  Describe();
  for (auto [GV, StandIn] : StandIns) {
    Labels.emplace_back(GV->getName(), Printer.getSymbol(StandIn));
    StandIn->eraseFromParent();
  }
}

void DebugGlobals::end(const Module &M, AsmPrinter &Printer) const {
  for (const auto &[Name, Label] : Labels) {
    const GlobalVariable *GV = M.getNamedGlobal(Name);
    Printer.OutStreamer->emitAssignment(
        Label, GV && !GV->isDeclarationForLinker()
                   ? Printer.lowerConstant(GV)
                   : MCConstantExpr::create(-1, Printer.OutContext));
  }
}
