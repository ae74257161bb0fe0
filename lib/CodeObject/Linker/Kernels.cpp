//===-- Kernels.cpp - What each linked kernel needs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"
#include "CallGraph.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

using FunctionList = ArrayRef<const LinkedFunction *>;

static const ObjectFile *getFile(const LinkedFunction &F) {
  return F.Record->Symbol->File;
}

static std::string describe(const LinkedFunction &F) {
  return (quote(*F.Record->Symbol) + " of " + getFile(F)->getName()).str();
}

static Error refuse(const InputFunction &F, const Twine &Message) {
  return F.Symbol->File->makeError(formatv("in {0} {1}: {2}",
                                           F.IsKernel ? "kernel" : "function",
                                           quote(*F.Symbol), Message));
}

using CallerMap =
    DenseMap<const LinkedFunction *, SmallVector<const LinkedFunction *>>;

/// A lane that a bsync holds must never be the one that another waits for.
static void findUnsafeJoins(const std::deque<LinkedFunction> &Graph,
                            CallerMap &Callers, LinkedKernels &Result) {
  SetVector<const LinkedFunction *> Waiting;
  for (const LinkedFunction &F : Graph)
    if (F.MayWait)
      Waiting.insert(&F);
  for (size_t Next = 0; Next != Waiting.size(); ++Next)
    Waiting.insert_range(Callers[Waiting[Next]]);
  for (const LinkedFunction &F : Graph)
    for (auto [Label, Callee] : F.TentativeJoins)
      if (Waiting.contains(Callee))
        Result.UnsafeJoins[Label->Section].push_back(Label->Value);
}

/// A compiler knows which of its own file's functions need lockstep. For those
/// of other files, it has only what it was told.
static Error checkLockstep(const std::deque<LinkedFunction> &Graph,
                           CallerMap &Callers) {
  // Each node that needs lockstep, with the function to blame: itself, or one
  // of those behind an indirect call.
  SetVector<std::pair<const LinkedFunction *, const LinkedFunction *>> Needs;
  for (const LinkedFunction &F : Graph)
    if (F.Own.NeedsLockstep)
      Needs.insert({&F, &F});
  // An indirect call passes on the needs of two files, as one must be foreign.
  SmallPtrSet<const ObjectFile *, 2> CalledIndirectly;
  for (size_t Next = 0; Next != Needs.size(); ++Next) {
    const auto [Callee, Needy] = Needs[Next];
    for (const LinkedFunction *Caller : Callers[Callee]) {
      if (!Caller->Record) {
        if (CalledIndirectly.size() < 2 &&
            CalledIndirectly.insert(getFile(*Needy)).second)
          Needs.insert({Caller, Needy});
      } else if (Caller->Own.KeepsLockstep ||
                 getFile(*Caller) == getFile(*Needy)) {
        Needs.insert({Caller, Caller});
      } else {
        return refuse(*Caller->Record,
                      describe(*Needy) +
                          " needs its callers to keep the warp in lockstep; "
                          "compile this file as HIP, or link both as bitcode");
      }
    }
  }
  return Error::success();
}

static Error checkRegisters(const LinkedFunction &Kernel, unsigned Used,
                            const LinkOptions &Options) {
  unsigned Cap = Options.MaxRegisters.value_or(UINT_MAX);
  if (Kernel.Own.MaxRegisters)
    Cap = std::min<unsigned>(Cap, Kernel.Own.MaxRegisters);
  if (Used <= Cap)
    return Error::success();
  const SetVector<const LinkedFunction *> Reached = Kernel.findReachable();
  const LinkedFunction *Culprit = *find_if(
      Reached, [&](const LinkedFunction *F) { return F->Own.Registers > Cap; });
  return refuse(*Kernel.Record,
                formatv("{0} uses {1} registers, but the kernel may have {2}; "
                        "compile it with --max-registers={2}",
                        describe(*Culprit), Culprit->Own.Registers, Cap));
}

/// Returns how many bytes each kernel then has.
static SmallVector<uint64_t> placeSharedMemory(FunctionList Kernels,
                                               const SymbolTable &Symbols,
                                               LinkedKernels &Result) {
  MapVector<const InputSection *, SharedVariable> Variables;
  for (const ObjectFile *File : Symbols.files())
    for (const InputSection &Section : File->Sections)
      if (Section.Kind == InputSection::Shared && Symbols.isLive(&Section))
        Variables.insert({&Section, {Section.Size, Section.Alignment}});

  SmallVector<uint64_t> Ends;
  for (auto [Number, Kernel] : enumerate(Kernels)) {
    Ends.push_back(Kernel->Own.SharedBytes);
    if (Variables.empty())
      continue;
    SetVector<const InputSection *> Used;
    for (const LinkedFunction *F : Kernel->findReachable())
      Used.insert_range(F->Variables);
    for (size_t Next = 0; Next != Used.size(); ++Next) {
      if (Used[Next]->Kind == InputSection::Shared)
        Variables.at(Used[Next]).Kernels.push_back(Number);
      for (const InputRelocation &R : Used[Next]->Relocations)
        if (const InputSection *Target = Symbols.resolve(*R.Symbol).Section;
            Target && Target->Kind != InputSection::Code)
          Used.insert(Target);
    }
  }

  auto Placed = to_vector(make_second_range(Variables));
  placeSharedVariables(Placed, Ends);
  for (auto [Section, Place] : zip_equal(make_first_range(Variables), Placed))
    Result.SharedOffsets[Section] = Place.Offset;
  return Ends;
}

static Error setSharedBytes(InputFunction &Kernel, uint64_t Bytes,
                            const Processor &CPU) {
  const Align Alignment(
      PowerOf2Ceil(std::max(Kernel.Descriptor.SharedAlignment, 1U)));
  if (!alignLaunchSharedMemory(Bytes, Alignment, Kernel.Arguments))
    return refuse(Kernel,
                  formatv("the shared memory sized at launch cannot be aligned "
                          "to {0} bytes, as it follows shared arguments",
                          Alignment.value()));
  if (Bytes > CPU.SharedBytesPerSM)
    return refuse(
        Kernel, formatv("it needs {0} bytes of shared memory, but {1} has {2}",
                        Bytes, CPU.Name, CPU.SharedBytesPerSM));
  // A narrow atomic operation touches the whole of its word.
  Kernel.Descriptor.SharedBytes = alignTo(Bytes, sizeof(uint32_t));
  return Error::success();
}

Expected<LinkedKernels> mygpu::describeKernels(const SymbolTable &Symbols,
                                               const LinkOptions &Options,
                                               const MCLayer &MC) {
  Expected<std::deque<LinkedFunction>> Graph = buildCallGraph(Symbols, MC);
  if (!Graph)
    return Graph.takeError();
  CallerMap Callers;
  for (const LinkedFunction &F : *Graph)
    for (const LinkedFunction *Callee : F.callees())
      Callers[Callee].push_back(&F);
  if (Error E = checkLockstep(*Graph, Callers))
    return E;

  SmallVector<const LinkedFunction *> Kernels;
  DenseMap<StringRef, const LinkedFunction *> ByName;
  for (const LinkedFunction &F : *Graph) {
    if (!F.Record || !F.Record->IsKernel)
      continue;
    Kernels.push_back(&F);
    // A launcher finds even a local one by its name.
    if (auto [Old, IsNew] = ByName.try_emplace(F.Record->Symbol->Name, &F);
        !IsNew)
      return getFile(F)->makeError(
          "duplicate kernel " + quote(*F.Record->Symbol) + ", which " +
          getFile(*Old->second)->getName() + " defines too");
  }

  LinkedKernels Result;
  findUnsafeJoins(*Graph, Callers, Result);
  ResourceGatherer Gatherer;
  const Processor &CPU = Symbols.getProcessor();
  const SmallVector<uint64_t> Ends =
      placeSharedMemory(Kernels, Symbols, Result);
  for (auto [Kernel, SharedBytes] : zip_equal(Kernels, Ends)) {
    InputFunction &Linked = Result.Kernels.emplace_back(*Kernel->Record);
    MyGPUDescriptor &D = Linked.Descriptor;
    if (getFile(*Kernel)->IsUnlinked)
      D = Gatherer.describe(*Kernel,
                            Options.DynamicStackBytes.value_or(
                                D.DynamicStackBytes ? D.DynamicStackBytes
                                                    : DefaultDynamicStackBytes),
                            CPU);
    else if (D.StackIsEstimate && Options.DynamicStackBytes)
      return refuse(Linked, "it is in a finished code object, whose stack "
                            "--dynamic-stack cannot change");
    if (Error E = checkRegisters(*Kernel, D.Registers, Options))
      return E;
    if (Error E = setSharedBytes(Linked, SharedBytes, CPU))
      return E;
    clearLinkerFields(D);
    if (Error E = checkDescriptor(D, CPU))
      return refuse(Linked, toString(std::move(E)));
  }
  return Result;
}
