//===-- MyGPUImportLayout.cpp - IR that states another data layout --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module's data layout says where the members of its types lie. Reading the
/// module for MyGPU replaces the layout, and could move them.
///
/// Needs:  nothing optimized under our layout.
/// Leaves: no size or offset that comes from a type on which the two layouts
///         differ. They are spelled out in bytes.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUImport.h"
#include "Utils/MyGPUCachePolicy.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

class LayoutImporter {
public:
  LayoutImporter(Module &M, const DataLayout &Stated)
      : M(M), Stated(Stated), Ours(M.getDataLayout()), B(M.getContext()) {}

  void run();

private:
  using Path = ArrayRef<unsigned>;

  bool differs(Type *Ty);
  Type *asBytes(Type *Ty) const;
  void forEachPart(Type *Ty, function_ref<void(Path, uint64_t)> Visit,
                   Path Prefix = {}, uint64_t Offset = 0);
  void checkFits(Type *Ty);
  Constant *importAddresses(Constant *C);
  void importVariable(GlobalVariable &GV);
  void importAccess(Instruction &Access);
  void importInstruction(Instruction &I);
  AttributeList importAttributes(AttributeList List, unsigned Arguments);

  Module &M;
  const DataLayout &Stated, &Ours;
  IRBuilder<> B;
  DenseMap<Type *, bool> Differs;
  /// A type whose bytes cannot be kept.
  Type *Misfit = nullptr;
};

} // namespace

bool LayoutImporter::differs(Type *Ty) {
  if (!Ty->isSized() || Ty->isScalableTy())
    return false;
  if (auto Known = Differs.find(Ty); Known != Differs.end())
    return Known->second;
  auto *Struct = dyn_cast<StructType>(Ty);
  bool Result =
      Stated.getTypeAllocSize(Ty) != Ours.getTypeAllocSize(Ty) ||
      (Struct && Stated.getStructLayout(Struct)->getMemberOffsets() !=
                     Ours.getStructLayout(Struct)->getMemberOffsets()) ||
      any_of(Ty->subtypes(), [&](Type *Part) { return differs(Part); });
  return Differs[Ty] = Result;
}

Type *LayoutImporter::asBytes(Type *Ty) const {
  return ArrayType::get(Type::getInt8Ty(M.getContext()),
                        Stated.getTypeAllocSize(Ty));
}

/// Visits the largest parts of \p Ty that are alike in both layouts, or scalar.
void LayoutImporter::forEachPart(Type *Ty,
                                 function_ref<void(Path, uint64_t)> Visit,
                                 Path Prefix, uint64_t Offset) {
  if (!Ty->isAggregateType() || !differs(Ty)) {
    checkFits(Ty);
    return Visit(Prefix, Offset);
  }
  auto *Struct = dyn_cast<StructType>(Ty);
  SmallVector<unsigned> Indices(Prefix);
  Indices.emplace_back();
  for (unsigned I : seq<unsigned>(Struct ? Struct->getNumElements()
                                         : Ty->getArrayNumElements())) {
    Type *Part = ExtractValueInst::getIndexedType(Ty, I);
    Indices.back() = I;
    forEachPart(
        Part, Visit, Indices,
        Offset + (Struct ? Stated.getStructLayout(Struct)->getElementOffset(I)
                         : Stated.getTypeAllocSize(Part) * I));
  }
}

/// Only a pointer can have more bits here than the module has room for.
void LayoutImporter::checkFits(Type *Ty) {
  if (Ours.getTypeStoreSize(Ty) > Stated.getTypeStoreSize(Ty))
    Misfit = Ty;
}

Constant *LayoutImporter::importAddresses(Constant *C) {
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return C;
  auto Operands = map_to_vector(C->operand_values(), [&](Value *Operand) {
    return importAddresses(cast<Constant>(Operand));
  });
  if (auto *Address = dyn_cast<GEPOperator>(C);
      Address && differs(Address->getSourceElementType()))
    return cast<Constant>(B.CreatePtrAdd(
        Operands.front(), emitGEPOffset(&B, Stated, Address, true)));
  if (auto *Expr = dyn_cast<ConstantExpr>(C))
    return Expr->getWithOperands(Operands);
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Operands);
  if (auto *Array = dyn_cast<ArrayType>(C->getType()))
    return ConstantArray::get(Array, Operands);
  return ConstantVector::get(Operands);
}

void LayoutImporter::importVariable(GlobalVariable &GV) {
  Type *Ty = GV.getValueType();
  if (!GV.hasInitializer() || GV.hasAppendingLinkage())
    return;
  Constant *Whole = importAddresses(GV.getInitializer());
  GV.setInitializer(Whole);
  if (!differs(Ty))
    return;
  GV.setAlignment(GV.getAlign().value_or(Stated.getPreferredAlign(&GV)));
  if (isa<UndefValue>(Whole))
    return GV.replaceInitializer(UndefValue::get(asBytes(Ty)));
  if (Whole->isNullValue())
    return GV.replaceInitializer(Constant::getNullValue(asBytes(Ty)));

  SmallVector<Constant *> Parts;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset > End)
      Parts.push_back(Constant::getNullValue(
          ArrayType::get(B.getInt8Ty(), Offset - std::exchange(End, Offset))));
  };
  forEachPart(Ty, [&](Path Indices, uint64_t Offset) {
    auto *Part = cast<Constant>(
        Indices.empty() ? Whole : B.CreateExtractValue(Whole, Indices));
    // The integer has no padding.
    if (Part->getType()->isPointerTy() && differs(Part->getType()))
      Part =
          ConstantExpr::getPtrToInt(Part, Ours.getIntPtrType(Part->getType()));
    if (Offset < End)
      Misfit = Ty;
    PadTo(Offset);
    Parts.push_back(Part);
    End += Ours.getTypeAllocSize(Part->getType());
  });
  PadTo(Stated.getTypeAllocSize(Ty));
  GV.replaceInitializer(
      ConstantStruct::getAnon(M.getContext(), Parts, /*Packed=*/true));
}

void LayoutImporter::importAccess(Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access);
  // The reader gives an access that states no alignment our layout's.
  Align Alignment = getLoadStoreAlignment(&Access);
  if (Alignment == Ours.getABITypeAlign(Ty) && !Access.isAtomic())
    Alignment = std::min(Alignment, Stated.getABITypeAlign(Ty));
  setLoadStoreAlignment(&Access, Alignment);
  if (Ty->isVectorTy() && Ty->isPtrOrPtrVectorTy() && differs(Ty)) {
    // Our pointers would lie closer together.
    checkFits(Ty);
    Type *Integers = Stated.getIntPtrType(Ty);
    if (isa<StoreInst>(Access))
      return Access.setOperand(
          0, B.CreatePtrToInt(Access.getOperand(0), Integers));
    Instruction *Load = Access.clone();
    Load->mutateType(Integers);
    return replaceAndErase(Access, B.CreateIntToPtr(B.Insert(Load), Ty));
  }
  if (!Ty->isAggregateType() || !differs(Ty))
    return checkFits(Ty);

  Value *Whole =
      isa<StoreInst>(Access) ? Access.getOperand(0) : PoisonValue::get(Ty);
  const MyGPU::CachePolicy Policy(Access);
  forEachPart(Ty, [&](Path Indices, uint64_t Offset) {
    Value *Address =
        B.CreatePtrAdd(getLoadStorePointerOperand(&Access), B.getInt64(Offset));
    Align Part = commonAlignment(Alignment, Offset);
    if (isa<StoreInst>(Access))
      Policy.applyTo(B.CreateAlignedStore(B.CreateExtractValue(Whole, Indices),
                                          Address, Part, Access.isVolatile()));
    else
      Whole =
          B.CreateInsertValue(Whole,
                              Policy.applyTo(B.CreateAlignedLoad(
                                  ExtractValueInst::getIndexedType(Ty, Indices),
                                  Address, Part, Access.isVolatile())),
                              Indices);
  });
  replaceAndErase(Access, Whole);
}

AttributeList LayoutImporter::importAttributes(AttributeList List,
                                               unsigned Arguments) {
  for (unsigned I : seq(Arguments)) {
    for (Attribute A : List.getParamAttrs(I)) {
      if (!A.isTypeAttribute() || !differs(A.getValueAsType()))
        continue;
      AttrBuilder Bytes(M.getContext());
      Bytes.addTypeAttr(A.getKindAsEnum(), asBytes(A.getValueAsType()));
      Bytes.addAlignmentAttr(List.getParamAlignment(I).value_or(
          Stated.getABITypeAlign(A.getValueAsType())));
      List = List.addParamAttributes(M.getContext(), I, Bytes);
    }
  }
  return List;
}

void LayoutImporter::importInstruction(Instruction &I) {
  for (Use &Operand : I.operands())
    if (auto *C = dyn_cast<Constant>(Operand))
      Operand.set(importAddresses(C));

  B.SetInsertPoint(&I);
  if (isa<LoadInst, StoreInst>(I)) {
    importAccess(I);
  } else if (isa<PtrToIntInst, IntToPtrInst>(I)) {
    checkFits(I.getType());
    checkFits(I.getOperand(0)->getType());
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    Call->setAttributes(
        importAttributes(Call->getAttributes(), Call->arg_size()));
  } else if (auto *Object = dyn_cast<AllocaInst>(&I)) {
    if (differs(Object->getAllocatedType()))
      Object->setAllocatedType(asBytes(Object->getAllocatedType()));
  } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    if (differs(Address->getSourceElementType()))
      replaceAndErase(I, B.CreatePtrAdd(Address->getPointerOperand(),
                                        emitGEPOffset(&B, Stated, Address), "",
                                        Address->getNoWrapFlags()));
  }
}

void LayoutImporter::run() {
  auto Explain = [&] {
    return formatv("the type {0} cannot be kept as the module's data layout "
                   "has it; use MyGPU's, \"{1}\"",
                   *Misfit, Ours.getStringRepresentation());
  };
  for (GlobalVariable &GV : M.globals()) {
    importVariable(GV);
    if (Misfit)
      return refuse(GV, Explain());
  }
  for (GlobalAlias &Alias : M.aliases())
    Alias.setAliasee(importAddresses(Alias.getAliasee()));
  for (Function &F : M) {
    F.setAttributes(importAttributes(F.getAttributes(), F.arg_size()));
    // A launcher passes such an argument as bytes.
    for (Argument &Arg : F.args())
      if (F.hasKernelCallingConv() && Arg.getType()->isAggregateType() &&
          differs(Arg.getType()))
        Misfit = Arg.getType();
    for (Instruction &I : make_early_inc_range(instructions(F)))
      importInstruction(I);
    if (Misfit)
      return refuse(F, Explain());
  }
}

void MyGPU::importLayout(Module &M, StringRef Text) {
  const DataLayout &Ours = M.getDataLayout();
  if (Text.empty() || Text == Ours.getStringRepresentation())
    return;
  Expected<DataLayout> Stated = DataLayout::parse(Text);
  if (!Stated)
    return M.getContext().emitError("invalid data layout: " +
                                    toString(Stated.takeError()));
  if (Stated->isBigEndian() ||
      Stated->getPointerSize() != Ours.getPointerSize())
    return M.getContext().emitError("the data layout \"" + Text +
                                    "\" is not 64-bit and little-endian");
  LayoutImporter(M, *Stated).run();
}

/// llc and opt replace the layout as they read, and show it to no plugin. But
/// they name the module after its file, which has the layout near its start.
bool MyGPU::importLayoutOfFile(Module &M) {
  StringRef Path = M.getModuleIdentifier();
  if (Path == "<stdin>")
    Path = "/dev/stdin";
  if (!sys::fs::is_regular_file(Path))
    return false;

  std::string Text;
  LLVMContext Unused;
  SMDiagnostic Ignored;
  parseIRFile(Path, Ignored, Unused,
              ParserCallbacks([&](StringRef, StringRef Stated) {
                Text = Stated;
                return "no layout, so that the reader stops here";
              }));
  if (Text.empty() || Text == M.getDataLayoutStr())
    return false;
  importLayout(M, StringRef(Text));
  // The module is no longer what the file holds.
  M.setModuleIdentifier(M.getModuleIdentifier() + " (imported)");
  return true;
}

bool MyGPU::importLayout(Module &M, const TargetMachine &) {
  return importLayoutOfFile(M);
}
