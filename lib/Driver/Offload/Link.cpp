//===-- Link.cpp - From objects to a program or a library -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeObject/ObjectFile.h"
#include "Compilation.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Relocatable.h"
#include "ToolChain.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;

Error Compilation::archive(const Command &Inputs, const std::string &Output) {
  std::vector<NewArchiveMember> Members;
  for (StringRef Path : Inputs) {
    // A makefile gives the same libraries to every command.
    if (Path.starts_with("-"))
      continue;
    if (!Path.ends_with(".o") && !Path.ends_with(".obj"))
      return makeError(Path, "only objects can go into a static library");
    if (Error E = NewArchiveMember::getFile(Path, /*Deterministic=*/true)
                      .moveInto(Members.emplace_back()))
      return makeError(Path, "cannot read: " + toString(std::move(E)));
    Members.back().MemberName = sys::path::filename(Path);
  }
  auto Library = writeArchiveToBuffer(Members, SymtabWritingMode::NormalSymtab,
                                      object::Archive::K_GNU,
                                      /*Deterministic=*/true, /*Thin=*/false);
  if (!Library)
    return makeError(Output, "cannot write: " + toString(Library.takeError()));
  return addOutput(Output, {(*Library)->getBuffer().str()});
}

static unsigned getWarpSize(StringRef Processor) {
  return MyGPU::getProcessor(Processor).WarpSize;
}

/// The runtime links relocatable device code. Trying that now makes a missing
/// function fail the build.
Error Compilation::tryDeviceLink(ArrayRef<std::string> Bitcode,
                                 StringRef Processor,
                                 const std::string &Output) {
  if (Bitcode.empty())
    return Error::success();
  // Build systems leave the processor out of a link's command.
  if (unsigned WarpSize = Inv.StatesProcessor ? 0 : readWarpSize(Bitcode))
    for (const MyGPU::Processor &Other : MyGPU::getProcessors())
      if (getWarpSize(Processor) != WarpSize && Other.WarpSize == WarpSize)
        Processor = Other.Name;
  std::vector<Input> Modules;
  for (auto [Number, Bytes] : enumerate(Bitcode))
    Modules.push_back(
        {Jobs.getTempPath(Twine(Number) + ".bc"), Language::IR, Bytes});
  if (errorToBool(runDeviceBackend(Output, Modules, Processor,
                                   OutputKind::Object,
                                   Jobs.getTempPath("linked.mgo"))))
    return createStringError("cannot link the device code");
  return Error::success();
}

/// The object has nothing to add, but this may be the only step of a build in
/// which we see all of the device code.
Error Compilation::linkDevice(const Command &Inputs,
                              const std::string &Output) {
  for (StringRef Processor : Inv.Processors) {
    const unsigned WarpSize = getWarpSize(Processor);
    std::vector<std::string> Bitcode;
    for (StringRef Path : Inputs)
      if (Path.ends_with(".o") || Path.ends_with(".obj"))
        append_range(Bitcode, findEmbeddedBitcode(Path, WarpSize));
    for (size_t OldSize = 0;
         std::exchange(OldSize, Bitcode.size()) != Bitcode.size();)
      for (ArchiveMember &Member : findNeededMembers(Bitcode, Inputs, WarpSize))
        append_range(Bitcode, Member.Bitcode);
    if (Error E = tryDeviceLink(Bitcode, Processor, Output))
      return E;
  }
  const std::string Empty = Jobs.getTempPath("empty");
  if (Error E = run(toolchain::getEmptyObject(Empty)))
    return E;
  return keep(Empty, Output);
}

/// The host's linker would say only that it does not know the machine.
static Error refuseDeviceObjects(const Command &Inputs) {
  for (StringRef Path : Inputs)
    if (Path.ends_with(".o"))
      if (auto Bytes = MemoryBuffer::getFile(Path);
          Bytes && expectedToOptional(ObjectFile::read(**Bytes)))
        return makeError(Path, "it is device code; name an output that ends in "
                               ".mgo, or give it with -Xoffload-linker");
  return Error::success();
}

Error Compilation::link(Command Inputs, const std::string &Output) {
  if (Error E = refuseDeviceObjects(Inputs))
    return E;
  const std::string Linked = Jobs.getTempPath("linked");
  // Link again until device code needs no more members of archives.
  for (size_t OldSize = 0; OldSize != Inputs.size();) {
    if (Error E = run(toolchain::getLinker(Inv, Inputs, Linked)))
      return E;
    OldSize = Inputs.size();
    const unsigned WarpSize = getWarpSize(Inv.Options.Processor);
    for (const ArchiveMember &Member : findNeededMembers(
             findEmbeddedBitcode(Linked, WarpSize), Inputs, WarpSize))
      if (std::string Word = "-Wl,--undefined=" + Member.Symbol;
          !is_contained(Inputs, Word))
        Inputs.push_back(Word);
  }
  if (!is_contained(Inputs, "-shared"))
    for (StringRef Processor : Inv.Processors)
      if (Error E =
              tryDeviceLink(findEmbeddedBitcode(Linked, getWarpSize(Processor)),
                            Processor, Output))
        return E;
  return keep(Linked, Output, /*IsProgram=*/true);
}
