//===-- Link.cpp - Inputs that are objects and archives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sources, IR and the bitcode in archives are joined and optimized as one
/// module. Only if an object is needed too does that become one, for the
/// linker.
///
//===----------------------------------------------------------------------===//

#include "CodeObject/Linker/Linker.h"
#include "CodeObject/Linker/Selection.h"
#include "DeviceCompiler.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPUFunctionAttributes.h"
#include "Pipeline/MyGPUWholeProgram.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace mygpu;

/// An input or a member of an archive. It is either a module or an object.
struct DeviceCompiler::Part {
  bool IsMember = false;
  Unit Module;
  std::unique_ptr<ObjectFile> Object;
};

static Candidate getSymbols(const Module &M) {
  Candidate Result;
  for (const GlobalValue &GV : M.global_values()) {
    if (GV.hasLocalLinkage() || GV.getName().starts_with("llvm."))
      continue;
    if (!GV.isDeclarationForLinker())
      Result.Defines.push_back(GV.getName());
    else if (!GV.hasExternalWeakLinkage() && GV.isDeclaration() &&
             !GV.use_empty())
      Result.Needs.push_back(GV.getName());
  }
  return Result;
}

Error DeviceCompiler::readPart(MemoryBufferRef Buffer, Part &Result) {
  Result.Module.Name = Buffer.getBufferIdentifier();
  if (identify_magic(Buffer.getBuffer()) == file_magic::bitcode)
    return readIR(Buffer).moveInto(Result.Module.IR);
  return ObjectFile::read(Buffer).moveInto(Result.Object);
}

Error DeviceCompiler::readParts(const Input &Source, std::vector<Part> &Parts) {
  if (Source.Lang == Language::Assembly) {
    SmallString<0> Bytes;
    raw_svector_ostream OS(Bytes);
    if (Error E = assemble(Source, OS))
      return E;
    return readPart({Bytes, Source.Name}, Parts.emplace_back());
  }
  if (Source.Lang != Language::Object) {
    Part &New = Parts.emplace_back();
    return load(Source, Parts.size()).moveInto(New.Module);
  }

  const MemoryBufferRef Buffer(Source.Contents, Source.Name);
  if (identify_magic(Buffer.getBuffer()) != file_magic::archive)
    return readPart(Buffer, Parts.emplace_back());
  auto Members = readArchive(Buffer);
  if (!Members)
    return Members.takeError();
  for (const std::unique_ptr<MemoryBuffer> &Member : *Members)
    if (Error E =
            readPart(*Member, Parts.emplace_back(Part{/*IsMember=*/true})))
      return E;
  return Error::success();
}

/// llc leaves the built-ins undefined. Returns null if none of \p Names is one.
Expected<std::unique_ptr<Module>>
DeviceCompiler::loadBuiltins(ArrayRef<StringRef> Names) {
  auto M = std::make_unique<Module>("built-ins", Context);
  M->setTargetTriple(TM->getTargetTriple());
  M->setDataLayout(TM->createDataLayout());
  // Linking goes by name alone, so any type will do.
  auto *AnyType = FunctionType::get(Type::getVoidTy(Context), false);
  appendToUsed(*M, map_to_vector(Names, [&](StringRef Name) -> GlobalValue * {
    return Function::Create(AnyType, GlobalValue::ExternalLinkage, Name, *M);
  }));
  Expected<Unit> Linked = linkLibraries({std::move(M)});
  if (!Linked)
    return Linked.takeError();
  M = std::move(Linked->IR);
  removeFromUsedLists(*M, [](Constant *) { return true; });

  bool HasAny = false;
  for (StringRef Name : Names)
    if (Function *F = M->getFunction(Name); F && !F->isDeclaration()) {
      F->setLinkage(GlobalValue::ExternalLinkage);
      HasAny = true;
    }
  return HasAny ? std::move(M) : nullptr;
}

Expected<std::unique_ptr<ObjectFile>>
DeviceCompiler::compileToObject(MutableArrayRef<Unit> Units, StringRef Name) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  if (Error E = compile(Units, /*IsRelocatable=*/true, OS))
    return E;
  return ObjectFile::read({Bytes, Name});
}

/// Assembly, inline or not, may leave a symbol undefined. The loader would say
/// so too, but late.
Error DeviceCompiler::checkComplete(StringRef Object) {
  if (Options.Output != OutputKind::Object || Options.Relocatable)
    return Error::success();
  auto File = ObjectFile::read({Object, AllInputs});
  if (!File || !(*File)->IsUnlinked)
    return File.takeError();
  return mygpu::link({File->get()}).takeError();
}

static std::optional<StringRef> findProcessor(ArrayRef<Input> Inputs) {
  for (const Input &I : Inputs)
    if (auto File = expectedToOptional(ObjectFile::read({I.Contents, I.Name})))
      return (*File)->CPU->Name;
  return std::nullopt;
}

/// The built-ins that the link supplies must suit every kernel.
static void applyLowestCap(ArrayRef<const ObjectFile *> Objects, Module &M) {
  unsigned Cap = UINT_MAX;
  for (const ObjectFile *Object : Objects)
    for (const InputFunction &F : Object->Functions)
      if (F.Descriptor.MaxRegisters)
        Cap = std::min<unsigned>(Cap, F.Descriptor.MaxRegisters);
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttr(MyGPU::MaxRegistersAttr, utostr(Cap));
}

Error DeviceCompiler::link(raw_pwrite_stream &OS) {
  // No stock tool could do these steps.
  Steps = nullptr;
  // Objects name their own processor, so then the options need not.
  if (all_of(Inputs, [](const Input &I) {
        return I.Lang == Language::Assembly || I.Lang == Language::Object;
      }))
    if (std::optional<StringRef> Processor = findProcessor(Inputs))
      TM = MyGPU::createTargetMachine(*Processor, TM->getOptLevel());
  std::vector<Part> All;
  for (const Input &Source : Inputs)
    if (Error E = readParts(Source, All))
      return E;
  std::vector<Candidate> Candidates;
  for (const Part &P : All)
    Candidates
        .emplace_back(P.Object ? Candidate(*P.Object)
                               : getSymbols(*P.Module.IR))
        .IsSelected = !P.IsMember;
  const std::vector<StringRef> Missing = selectMembers(Candidates);

  SmallVector<Unit> Units;
  SmallVector<std::string> UnitNames;
  std::vector<const ObjectFile *> Objects;
  DenseSet<StringRef> NeededByObjects;
  // Of two weak definitions the first prevails, so order matters.
  size_t PlaceOfUnits = 0;
  for (auto [P, Symbols] : zip_equal(All, Candidates)) {
    if (!Symbols.IsSelected)
      continue;
    if (P.Object) {
      Objects.push_back(P.Object.get());
      NeededByObjects.insert_range(Symbols.Needs);
      PlaceOfUnits += Units.empty();
    } else {
      UnitNames.push_back(P.Module.Name);
      Units.push_back(std::move(P.Module));
    }
  }
  if (Objects.empty() && Units.empty())
    return makeError(AllInputs, "there is nothing to link: an archive gives "
                                "only the members that other inputs need");
  if (Objects.empty())
    return compile(Units, Options.Relocatable, OS);
  if (Options.Output != OutputKind::Object || Options.Relocatable)
    return makeError(Objects.front()->getName(),
                     "machine code can only be linked into a code object");

  FirstCode = {Objects.front()->getName().str(),
               Objects.front()->CPU->Name.str()};
  if (Units.empty())
    TM = MyGPU::createTargetMachine(FirstCode.Processor, TM->getOptLevel());

  // Compiling the modules frees the names that they hold.
  auto Builtins = loadBuiltins(filter_to_vector(Missing, [&](StringRef Name) {
    return NeededByObjects.contains(Name) && !Name.empty() &&
           !Name.starts_with("llvm.");
  }));
  if (!Builtins)
    return Builtins.takeError();
  std::unique_ptr<ObjectFile> Compiled, Library;
  if (!Units.empty()) {
    if (Error E = compileToObject(Units, HasOtherName ? AllInputs
                                                      : join(UnitNames, ", "))
                      .moveInto(Compiled))
      return E;
    Objects.insert(Objects.begin() + PlaceOfUnits, Compiled.get());
  }
  if (Unit Wanted = {std::move(*Builtins)}; Wanted.IR) {
    applyLowestCap(Objects, *Wanted.IR);
    if (Error E =
            compileToObject(Wanted, "the built-in library").moveInto(Library))
      return E;
    Objects.push_back(Library.get());
  }

  Expected<std::string> Linked =
      mygpu::link(Objects, {Options.MaxRegisters, Options.DynamicStackBytes});
  if (!Linked)
    return Linked.takeError();
  OS << *Linked;
  return Error::success();
}
