//===-- CallGraph.cpp - Who calls whom in linked code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallGraph.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUEncoding.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

SetVector<const LinkedFunction *> LinkedFunction::findReachable() const {
  SetVector<const LinkedFunction *> Found;
  Found.insert(this);
  for (size_t Next = 0; Next != Found.size(); ++Next)
    Found.insert_range(Found[Next]->callees());
  return Found;
}

namespace {

/// A section, and an offset in it.
using Place = std::pair<const InputSection *, uint64_t>;

class Builder {
public:
  Builder(const SymbolTable &Symbols, const MCLayer &MC)
      : Symbols(Symbols), MC(MC) {}

  Expected<std::deque<LinkedFunction>> run();

private:
  LinkedFunction &getNode(const InputFunction *Record);
  Error scan(LinkedFunction &F);
  Error addEffects(LinkedFunction &F, const MCInst &Inst);
  Error addJump(LinkedFunction &F, Place Target);
  Error addCall(LinkedFunction &Caller, Place Target);
  void addTentativeJoins(LinkedFunction &F);
  Error addIndirectCallees(LinkedFunction &Indirect);

  const SymbolTable &Symbols;
  const MCLayer &MC;
  DenseMap<Place, const InputFunction *> Records;
  DenseMap<Place, const InputSymbol *> TentativeJoins;
  std::deque<LinkedFunction> Nodes;
  DenseMap<const InputFunction *, LinkedFunction *> NodeOf;
  /// The instructions of the function that is being scanned.
  SetVector<Place> Body;
  /// Where lanes go from each of them, and what they call there.
  DenseMap<Place, SmallVector<Place, 2>> Successors;
  DenseMap<Place, const CallNode *> CalleeAt;
};

} // namespace

static Place getEntry(const InputFunction &F) {
  return {F.Symbol->Section, F.Descriptor.Entry};
}

static Error lacksRecord(Place Target, const Twine &Use) {
  return Target.first->File->makeError(
      describePlace(*Target.first, Target.second) + " has no .function block " +
      "to say what it uses, but " + Use);
}

LinkedFunction &Builder::getNode(const InputFunction *Record) {
  LinkedFunction *&Node = NodeOf[Record];
  if (!Node) {
    Node = &Nodes.emplace_back();
    Node->Record = Record;
    if (Record)
      Node->Own = Record->Descriptor;
  }
  return *Node;
}

Error Builder::addCall(LinkedFunction &Caller, Place Target) {
  const InputSymbol &Name = *Caller.Record->Symbol;
  const auto [Section, Offset] = Target;
  if (Section->Kind != InputSection::Code || Offset % InstructionBytes ||
      Offset >= Section->Size)
    return Name.File->makeError(
        quote(Name) + " calls " + describePlace(*Section, Offset) + " of " +
        Section->File->getName() + ", which is not an instruction");
  const InputFunction *Callee = Records.lookup(Target);
  if (Callee && Callee->IsKernel)
    return Name.File->makeError(quote(Name) + " calls the kernel " +
                                quote(*Callee->Symbol) + " of " +
                                Section->File->getName());
  if (Callee)
    Caller.Callees.push_back(&getNode(Callee));
  else if (Section->File == Name.File)
    // A subroutine that its file keeps to itself counts as part of its caller.
    Body.insert(Target);
  else
    return lacksRecord(Target, quote(Name) + " of " + Name.File->getName() +
                                   " calls it");
  return Error::success();
}

static ArrayRef<InputRelocation> getRelocationsAt(Place Instruction) {
  ArrayRef<InputRelocation> All = Instruction.first->Relocations;
  auto Find = [&](uint64_t Offset) {
    return partition_point(
        All, [&](const InputRelocation &R) { return R.Offset < Offset; });
  };
  return {Find(Instruction.second),
          Find(Instruction.second + InstructionBytes)};
}

/// To go on into another function is to call it.
Error Builder::addJump(LinkedFunction &F, Place Target) {
  if (const InputFunction *Entered = Records.lookup(Target);
      Entered && Target != getEntry(*F.Record))
    return addCall(F, Target);
  Body.insert(Target);
  return Error::success();
}

Error Builder::addEffects(LinkedFunction &F, const MCInst &Inst) {
  const MCInstrDesc &Desc = MC.MII->get(Inst.getOpcode());
  if (Inst.getOpcode() != BSYNC)
    F.MayWait |= waitsForLanes(Desc) || (Desc.mayLoad() && !F.Own.NeverPolls);

  const MCRegisterClass &Words = MC.MRI->getRegClass(GPR32RegClassID);
  for (const MCOperand &Operand : Inst) {
    if (!Operand.isReg() || !Operand.getReg())
      continue;
    for (MCRegister Word : MC.MRI->subregs_inclusive(Operand.getReg()))
      if (const unsigned Index = getRegisterIndex(*MC.MRI, Word);
          Words.contains(Word) && !MC.MRI->isConstant(Word) &&
          Index >= F.Own.Registers)
        return F.Record->Symbol->File->makeError(
            quote(*F.Record->Symbol) + " uses r" + Twine(Index) +
            ", but its .registers is " + Twine(F.Own.Registers));
  }
  return Error::success();
}

Error Builder::scan(LinkedFunction &F) {
  const Place Entry = getEntry(*F.Record);
  Body.clear();
  Successors.clear();
  CalleeAt.clear();
  Body.insert(Entry);
  for (size_t Next = 0; Next != Body.size(); ++Next) {
    const auto [Section, Offset] = Body[Next];
    if (Offset >= Section->Size || Offset % InstructionBytes)
      continue;
    // What is no instruction faults if it runs.
    std::optional<MCInst> Inst = MC.decode(Section->Contents.slice(Offset));
    if (!Inst)
      continue;
    const MCInstrDesc &Desc = MC.MII->get(Inst->getOpcode());
    if (Error E = addEffects(F, *Inst))
      return E;

    const size_t NumCallees = F.Callees.size();
    std::optional<Place> Callee;
    if (Inst->getOpcode() == CALL)
      Callee = {Section, Offset + Inst->getOperand(1).getImm()};
    else if (Desc.isCall())
      F.Callees.push_back(&getNode(nullptr));
    for (const InputRelocation &R : getRelocationsAt(Body[Next])) {
      const InputSymbol &Target = Symbols.resolve(*R.Symbol);
      if (R.Type == R_MYGPU_CALL32)
        Callee = {Target.Section, Target.Value + R.Addend - WideFieldOffset};
      else if (Target.Section && Target.Section->Kind != InputSection::Code)
        F.Variables.push_back(Target.Section);
    }
    if (Callee && Callee->first)
      if (Error E = addCall(F, *Callee))
        return E;
    if (F.Callees.size() != NumCallees)
      CalleeAt[Body[Next]] = F.Callees.back();

    SmallVector<Place, 2> &Targets = Successors[Body[Next]];
    if (Desc.isBranch())
      Targets.push_back({Section, Offset + Inst->getOperand(0).getImm()});
    // After a call that never returns, another function may start.
    const Place After = {Section, Offset + InstructionBytes};
    if (isGuarded(*Inst, Desc) || !(Desc.isBarrier() || Desc.isTrap() ||
                                    (Desc.isCall() && Records.contains(After))))
      Targets.push_back(After);
    for (Place Target : Targets)
      if (Error E = addJump(F, Target))
        return E;
  }
  addTentativeJoins(F);
  return Error::success();
}

void Builder::addTentativeJoins(LinkedFunction &F) {
  DenseMap<StringRef, SetVector<Place>> Regions;
  SmallVector<const InputSymbol *> Joins;
  for (Place At : Body) {
    const InputSymbol *Label = TentativeJoins.lookup(At);
    if (!Label || !Successors.contains(At))
      continue;
    if (MC.decode(At.first->Contents.slice(At.second))->getOpcode() == BSYNC)
      Joins.push_back(Label);
    else
      Regions[Label->Name.rsplit('.').first].insert(At);
  }
  for (const InputSymbol *Join : Joins) {
    SetVector<Place> &Region = Regions[Join->Name];
    for (size_t Next = 0; Next != Region.size(); ++Next) {
      const Place At = Region[Next];
      if (const CallNode *Callee = CalleeAt.lookup(At))
        F.TentativeJoins.emplace_back(
            Join, static_cast<const LinkedFunction *>(Callee));
      if (At != Place(Join->Section, Join->Value))
        Region.insert_range(Successors.lookup(At));
    }
  }
}

Error Builder::addIndirectCallees(LinkedFunction &Indirect) {
  for (const ObjectFile *File : Symbols.files()) {
    for (const InputSection &Section : File->Sections) {
      if (!Symbols.isLive(&Section) || Section.Kind == InputSection::Debug)
        continue;
      for (const InputRelocation &R : Section.Relocations) {
        const InputSymbol &Target = Symbols.resolve(*R.Symbol);
        if (R.Type == R_MYGPU_CALL32 || !Target.Section ||
            Target.Section->Kind != InputSection::Code)
          continue;
        const Place Taken = {Target.Section, Target.Value + R.Addend};
        const InputFunction *Callee = Records.lookup(Taken);
        if (Callee && !Callee->IsKernel)
          Indirect.Callees.push_back(&getNode(Callee));
        else if (!Callee && Target.File->IsUnlinked &&
                 !Records.contains({Target.Section, Target.Value}))
          return lacksRecord(Taken, File->getName() + " takes its address");
      }
    }
  }
  return Error::success();
}

Expected<std::deque<LinkedFunction>> Builder::run() {
  for (const ObjectFile *File : Symbols.files())
    for (const InputFunction &F : File->Functions) {
      Records.try_emplace(getEntry(F), &F);
      if (F.IsKernel && Symbols.isKept(*F.Symbol))
        getNode(&F);
    }
  for (const ObjectFile *File : Symbols.files())
    for (const InputSymbol &Label : File->Symbols)
      if (Label.Name.starts_with(TentativeJoinPrefix))
        TentativeJoins[{Label.Section, Label.Value}] = &Label;
  for (size_t Next = 0; Next != Nodes.size(); ++Next) {
    LinkedFunction &F = Nodes[Next];
    if (F.Record && !F.Record->Symbol->File->IsUnlinked)
      continue;
    if (Error E = F.Record ? scan(F) : addIndirectCallees(F))
      return E;
  }
  return std::move(Nodes);
}

Expected<std::deque<LinkedFunction>>
mygpu::buildCallGraph(const SymbolTable &Symbols, const MCLayer &MC) {
  return Builder(Symbols, MC).run();
}
