//===-- Selection.cpp - Which members of archives are needed --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Selection.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Object/Archive.h"

using namespace llvm;
using namespace mygpu;

using BufferList = std::vector<std::unique_ptr<MemoryBuffer>>;

static Error readMembers(MemoryBufferRef Buffer, BufferList &Members) {
  Expected<std::unique_ptr<object::Archive>> Library =
      object::Archive::create(Buffer);
  if (!Library)
    return Library.takeError();
  Error Walk = Error::success();
  for (const object::Archive::Child &Child : (*Library)->children(Walk)) {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return Member.takeError();
    // LLVM trusts the size in the header of the last member.
    if (StringRef Bytes = Member->getBuffer();
        !(*Library)->isThin() &&
        Bytes.size() >
            static_cast<size_t>(Buffer.getBufferEnd() - Bytes.data()))
      return createStringError("its last member is cut short");
    Members.push_back(MemoryBuffer::getMemBufferCopy(
        Member->getBuffer(), Buffer.getBufferIdentifier() + "(" +
                                 Member->getBufferIdentifier() + ")"));
  }
  return Walk;
}

Expected<BufferList> mygpu::readArchive(MemoryBufferRef Buffer) {
  BufferList Members;
  if (Error E = readMembers(Buffer, Members))
    return createFileError(Buffer.getBufferIdentifier(),
                           createStringError("cannot read the archive: " +
                                             toString(std::move(E))));
  return Members;
}

Candidate::Candidate(const ObjectFile &File) {
  for (const InputSymbol &Symbol : File.Symbols) {
    if (Symbol.isLocal())
      continue;
    if (!Symbol.IsUndefined)
      Defines.push_back(Symbol.Name);
    else if (!Symbol.isWeak())
      Needs.push_back(Symbol.Name);
  }
}

std::vector<StringRef> mygpu::selectMembers(MutableArrayRef<Candidate> Inputs) {
  DenseSet<StringRef> Defined;
  SetVector<StringRef> Needed;
  auto Select = [&](Candidate &Input) {
    Input.IsSelected = true;
    Defined.insert_range(Input.Defines);
    Needed.insert_range(Input.Needs);
  };
  DenseMap<StringRef, Candidate *> Offered;
  for (Candidate &Input : Inputs) {
    if (Input.IsSelected)
      Select(Input);
    else
      for (StringRef Name : Input.Defines)
        Offered.try_emplace(Name, &Input);
  }

  std::vector<StringRef> Missing;
  for (size_t Next = 0; Next != Needed.size(); ++Next) {
    const StringRef Name = Needed[Next];
    if (Defined.contains(Name))
      continue;
    if (Candidate *Member = Offered.lookup(Name))
      Select(*Member);
    else
      Missing.push_back(Name);
  }
  return Missing;
}
