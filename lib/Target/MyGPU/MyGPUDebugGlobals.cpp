//===-- MyGPUDebugGlobals.cpp - Global variables in DWARF -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUDebugGlobals.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUSourceFiles.h"
#include "MyGPURelocatable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DIBuilder.h"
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

/// Clang does not describe `extern __shared__ float a[]`, which it takes for
/// another file's. The IR gives its element's type, if not its sign.
static void describeLaunchArray(GlobalVariable &GV, DICompileUnit &Unit) {
  const auto *Array = dyn_cast<ArrayType>(GV.getValueType());
  Type *Element = Array ? Array->getElementType() : nullptr;
  if (!Element || (!Element->isIntegerTy() && !Element->isFloatTy() &&
                   !Element->isDoubleTy()))
    return;
  const unsigned Bits = Element->getPrimitiveSizeInBits();
  DIBuilder Builder(*GV.getParent(), /*AllowUnresolved=*/false, &Unit);
  DIType *Scalar =
      Element->isIntegerTy()
          ? Builder.createBasicType("int" + utostr(Bits) + "_t", Bits,
                                    dwarf::DW_ATE_signed)
          : Builder.createBasicType(Bits == 32 ? "float" : "double", Bits,
                                    dwarf::DW_ATE_float);
  GV.addDebugInfo(Builder.createGlobalVariableExpression(
      &Unit, demangle(GV.getName()), "", nullptr, 0,
      Builder.createArrayType(
          0, 0, Scalar,
          Builder.getOrCreateArray(Builder.getOrCreateSubrange(0, -1))),
      /*IsLocalToUnit=*/false, /*isDefined=*/true,
      Builder.createExpression({dwarf::DW_OP_constu, BankSpace,
                                dwarf::DW_OP_swap, dwarf::DW_OP_xderef,
                                dwarf::DW_OP_constu, UINT32_MAX,
                                dwarf::DW_OP_and})));
  Builder.finalize();
}

/// Null for a part of a variable, since a debugger looks for one symbol.
static DIGlobalVariableExpression *
describe(const GlobalVariable &GV, const DIGlobalVariableExpression &Given) {
  if (Given.getExpression()->isFragment() || !GV.hasName())
    return nullptr;
  LLVMContext &Context = GV.getContext();
  unsigned Class = 0;
  const DIExpression *Rest =
      isSizedAtLaunch(GV)
          ? Given.getExpression()
          : DIExpression::extractAddressClass(Given.getExpression(), Class);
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
  const auto Units = M.debug_compile_units();
  const auto Full = find_if(Units, [](const DICompileUnit *Unit) {
    return Unit->getEmissionKind() == DICompileUnit::FullDebug;
  });
  if (Full == Units.end())
    return Describe();
  importNodes(M);

  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> StandIns;
  for (GlobalVariable *GV : to_vector(make_pointer_range(M.globals()))) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    if (isSizedAtLaunch(*GV) && !GV->hasMetadata(LLVMContext::MD_dbg))
      describeLaunchArray(*GV, **Full);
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
    const MCExpr *Address = MCConstantExpr::create(-1, Printer.OutContext);
    if (GV && isSizedAtLaunch(*GV))
      Address = MCConstantExpr::create(DynamicSharedBase, Printer.OutContext);
    else if (GV && !GV->isDeclarationForLinker())
      Address = Printer.lowerConstant(GV);
    Printer.OutStreamer->emitAssignment(Label, Address);
  }
}
