//===-- Whereabouts.cpp - What an address belongs to ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Whereabouts.h"
#include "mygpu/Allocations.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

/// Chosen: an address farther than this from an object is not taken to mean it,
/// unless the object is larger still.
constexpr uint64_t NearBytes = 8 << 20;

namespace {
struct Candidate {
  uint64_t Address;
  uint64_t Size;
  std::string Name;
  Allocations::RecordRef Allocation = nullptr;

  uint64_t distanceTo(uint64_t Byte) const {
    return Byte < Address ? Address - Byte
                          : Byte - std::min(Byte, Address + Size - 1);
  }
};
} // namespace

static std::string relate(uint64_t Byte, const Candidate &Object) {
  uint64_t End = Object.Address + Object.Size;
  std::string Where =
      Byte < Object.Address
          ? formatv("{0} bytes before", Object.Address - Byte).str()
      : Byte < End ? formatv("at offset {0} of", Byte - Object.Address).str()
                   : formatv("{0} bytes after", Byte - End).str();
  return formatv("the address is {0} {1} of {2} bytes", Where, Object.Name,
                 Object.Size);
}

/// Counts from 1, as a reader does.
static std::optional<size_t> findArgument(const LaunchConfig &Config,
                                          const Candidate &Object) {
  for (auto [Index, Given] : enumerate(Config.Arguments))
    if (Given.bytes().size() == sizeof(uint64_t) &&
        !Object.distanceTo(support::endian::read64le(Given.bytes().data())))
      return Index + 1;
  return std::nullopt;
}

void sim::explainAddress(KernelFault &Fault, uint64_t Address,
                         const Allocations *Allocated, const Module &Loaded,
                         const LaunchConfig &Config) {
  // The note knows better than the machine what lies near.
  if (Allocated)
    Fault.Cause = StringRef(Fault.Cause).split(';').first.str();
  std::vector<Candidate> Candidates;
  for (const Symbol &Sym : Loaded.object().symbols())
    if (Sym.SectionIndex != CodeObject::CodeSection && Sym.Size)
      Candidates.push_back({Loaded.addressOf(Sym), Sym.Size,
                            "the variable '" + demangle(Sym.Name) + "'"});
  if (Allocated) {
    auto [Before, After] = Allocated->around(Address);
    for (const Allocations::RecordRef &Each : {Before, After})
      if (Each)
        Candidates.push_back(
            {Each->Address, Each->Size, "an allocation", Each});
  }
  auto Nearest =
      min_element(Candidates, [&](const Candidate &A, const Candidate &B) {
        return A.distanceTo(Address) < B.distanceTo(Address);
      });
  if (Nearest == Candidates.end() ||
      Nearest->distanceTo(Address) > std::max(NearBytes, Nearest->Size)) {
    if (Allocated && Fault.Kind == KernelFault::BadAddress)
      Fault.Notes.emplace_back("no allocation is near it, so the pointer may "
                               "be null, unset or the host's own");
    return;
  }

  std::string Note = relate(Address, *Nearest);
  if (std::optional<size_t> Number = findArgument(Config, *Nearest))
    Note += formatv(", which is the kernel's argument {0}", *Number);
  Fault.Notes.push_back(std::move(Note));

  const Allocations::Record *Made = Nearest->Allocation.get();
  if (!Made)
    return;
  if (std::string Place = Made->Made(); !Place.empty())
    Fault.Notes.push_back("it was allocated " + Place);
  if (!Made->Freed)
    return;
  std::string Place = Made->Freed();
  Fault.Notes.push_back(Place.empty() ? "it has been freed"
                                      : "it was freed " + Place);
  if (Fault.Kind == KernelFault::BadAddress && !Nearest->distanceTo(Address)) {
    Fault.Kind = KernelFault::Freed;
    Fault.Cause = Fault.Cause.substr(0, Fault.Cause.find("unmapped")) +
                  "in memory that has been freed";
  }
}

void sim::explainSharedAddress(KernelFault &Fault, uint64_t Address,
                               const Module &Loaded, const Launch &Setup) {
  // Each kernel lays out its own variables, and those of the functions it
  // calls.
  auto Variables = Loaded.object().debugInfo().sharedVariables();
  auto IsOwn = [&](const SharedVariable &Each) {
    return Each.Owner == Setup.Entry.Name;
  };
  erase_if(Variables, [&](const SharedVariable &Each) {
    return !Each.Address || Address - *Each.Address >= Each.Bytes ||
           (!IsOwn(Each) &&
            !errorToBool(Loaded.object().findKernel(Each.Owner).takeError()));
  });
  if (any_of(Variables, IsOwn))
    erase_if(Variables, std::not_fn(IsOwn));

  Candidate Holder = {0, Setup.SharedBytes, "the block's shared memory"};
  if (Variables.size() == 1 && Address < Setup.Entry.Descriptor.SharedBytes)
    Holder = {*Variables[0].Address, Variables[0].Bytes,
              "the shared variable '" + Variables[0].Name + "'"};
  Fault.Notes.push_back(relate(Address, Holder));
}
