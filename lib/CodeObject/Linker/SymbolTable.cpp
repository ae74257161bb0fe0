//===-- SymbolTable.cpp - Which definitions and sections are kept ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SymbolTable.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

bool mygpu::isNamedByAuthor(const InputSymbol &Symbol) {
  const StringRef Name = Symbol.Name;
  return !Name.empty() && !Name.starts_with(".L") &&
         !Name.starts_with(ProcessorSymbolPrefix) &&
         !Name.starts_with(TentativeJoinPrefix);
}

std::string mygpu::quote(const InputSymbol &Symbol) {
  // The demangler recurses, and its output can grow exponentially.
  constexpr size_t LongestDemangled = 1024;
  return "'" +
         (Symbol.Name.size() <= LongestDemangled ? demangle(Symbol.Name)
                                                 : Symbol.Name.str()) +
         "'";
}

std::string mygpu::describePlace(const InputSection &Section, uint64_t Offset) {
  const InputSymbol *Nearest = nullptr;
  for (const InputSymbol &Symbol : Section.File->Symbols)
    if (Symbol.Section == &Section && Symbol.Value <= Offset &&
        isNamedByAuthor(Symbol) && (!Nearest || Symbol.Value > Nearest->Value))
      Nearest = &Symbol;
  return Nearest ? quote(*Nearest) : Section.Name.str();
}

namespace {
/// Keeps the first few errors, since one missing library can cause thousands.
class Errors {
public:
  bool isFull() const { return Count == 20; }
  void add(Error E) {
    Count += static_cast<bool>(E);
    All = joinErrors(std::move(All), std::move(E));
  }
  Error take() { return std::move(All); }

private:
  Error All = Error::success();
  unsigned Count = 0;
};
} // namespace

/// Each object has a copy of the libraries that it uses, with their state.
static bool isLibraryState(const InputSymbol &Symbol) {
  return Symbol.Name.starts_with(ReservedPrefix) && Symbol.Section &&
         Symbol.Section->Kind == InputSection::Writable;
}

static bool isVisibleOutside(const InputSymbol &Symbol) {
  return Symbol.isLocal() ? isLibraryState(Symbol)
                          : !Symbol.Name.starts_with(ProcessorSymbolPrefix);
}

const InputSymbol &SymbolTable::resolve(const InputSymbol &Symbol) const {
  return isVisibleOutside(Symbol) ? *Definitions.lookup_or(Symbol.Name, &Symbol)
                                  : Symbol;
}

bool SymbolTable::isDiscarded(const InputSection *Section) const {
  return Section && !Section->Group.empty() &&
         Groups.at(Section->Group) != Section->File;
}

Error SymbolTable::define(const InputSymbol &New) {
  auto [Entry, IsFirst] = Definitions.try_emplace(New.Name, &New);
  if (IsFirst)
    return Error::success();
  const InputSymbol &Old = *Entry->second;
  if (isLibraryState(Old) && isLibraryState(New))
    return Old.Size == New.Size
               ? Error::success()
               : New.File->makeError(quote(New) + " has another size in " +
                                     Old.File->getName() +
                                     "; compile both with one release");
  if (Old.IsCommon && New.IsCommon) {
    const Align Both =
        std::max(getAlignment(*Old.Section), getAlignment(*New.Section));
    Entry->second = New.Size > Old.Size ? &New : &Old;
    CommonAlignments[Entry->second->Section] = Both;
    return Error::success();
  }

  enum Strength : uint8_t { Weak, Common, Strong };
  auto GetStrength = [](const InputSymbol &Symbol) {
    if (Symbol.IsCommon)
      return Common;
    return Symbol.isWeak() ? Weak : Strong;
  };
  if (GetStrength(Old) == Strong && GetStrength(New) == Strong)
    return New.File->makeError("duplicate symbol " + quote(New) + ", which " +
                               Old.File->getName() + " defines too");
  if (GetStrength(New) > GetStrength(Old))
    Entry->second = &New;
  return Error::success();
}

/// A launcher can name a variable, unless it is only there for the code that
/// uses it, as a virtual table is.
static bool isRoot(const InputSymbol &Symbol) {
  const InputSection *Home = Symbol.Section;
  return !Symbol.isLocal() && Home && Home->Group.empty() &&
         (Home->Kind == InputSection::ReadOnly ||
          Home->Kind == InputSection::Writable);
}

Error SymbolTable::markLive() {
  std::vector<const InputSection *> Pending;
  auto Mark = [&](const InputSection *Section) {
    if (Section && !isDiscarded(Section) && Live.insert(Section).second)
      Pending.push_back(Section);
  };
  for (const ObjectFile *File : Files) {
    for (const InputFunction &F : File->Functions)
      if (F.IsKernel && &resolve(*F.Symbol) == F.Symbol)
        Mark(F.Symbol->Section);
    for (const InputSymbol &Symbol : File->Symbols)
      if (isRoot(Symbol) && &resolve(Symbol) == &Symbol)
        Mark(Symbol.Section);
    for (const InputSection &Section : File->Sections)
      if (Section.IsRetained ||
          (Section.Kind == InputSection::Debug && File->IsUnlinked))
        Mark(&Section);
  }

  Errors Found;
  DenseSet<std::pair<const ObjectFile *, StringRef>> Reported;
  for (size_t Next = 0; Next != Pending.size(); ++Next) {
    const InputSection &User = *Pending[Next];
    if (User.Kind == InputSection::Debug)
      continue;
    for (const InputRelocation &Use : User.Relocations) {
      const InputSymbol &Target = resolve(*Use.Symbol);
      Mark(Target.Section);
      const bool IsMissing =
          (Target.IsUndefined && !Target.isWeak()) ||
          isDiscarded(Target.Section) ||
          (Target.Section && Target.Section->Kind == InputSection::Debug);
      if (IsMissing && !Found.isFull() &&
          Reported.insert({User.File, Target.Name}).second)
        Found.add(User.File->makeError(
            "undefined symbol " + quote(Target) + ", used by " +
            describePlace(User, Use.Offset) +
            (Target.IsUndefined ? "" : "; its section has been discarded")));
    }
  }
  return Found.take();
}

Expected<SymbolTable> SymbolTable::create(ArrayRef<const ObjectFile *> Files) {
  SymbolTable Table(Files);
  Errors Found;
  for (const ObjectFile *File : Files) {
    for (const InputSection &Section : File->Sections)
      if (!Section.Group.empty())
        Table.Groups.try_emplace(Section.Group, File);
    for (const InputSymbol &Symbol : File->Symbols)
      if (isVisibleOutside(Symbol) && !Symbol.IsUndefined &&
          !Table.isDiscarded(Symbol.Section) && !Found.isFull())
        Found.add(Table.define(Symbol));
  }
  if (Error E = Found.take())
    return E;
  if (Error E = Table.markLive())
    return E;
  return Table;
}
