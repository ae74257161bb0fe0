//===-- Relocatable.cpp - Device code that links across files -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Relocatable.h"
#include "DiagnosticLog.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace mygpu;

Error mygpu::wrapBitcode(StringRef From, StringRef To) {
  auto Bitcode = MemoryBuffer::getFile(From);
  if (!Bitcode)
    return makeError(From, "cannot read: " + Bitcode.getError().message());
  return writeToOutput(To, [&](raw_ostream &OS) {
    const uint32_t Header[] = {0x0B17C0DE, /*Version*/ 0, /*Offset*/ 20,
                               uint32_t((*Bitcode)->getBufferSize()),
                               /*Processor*/ 0};
    support::endian::write_array<uint32_t>(OS, Header, endianness::little);
    OS << (*Bitcode)->getBuffer();
    return Error::success();
  });
}

std::vector<std::string> mygpu::findEmbeddedBitcode(StringRef Path) {
  // Clang aligns each file's image so.
  constexpr size_t ImageAlignment = 4096;
  std::vector<std::string> Found;
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  if (!File)
    return Found;
  for (const object::SectionRef &Section : File->getBinary()->sections()) {
    if (expectedToOptional(Section.getName()) != ".hip_fatbin")
      continue;
    StringRef Rest = expectedToOptional(Section.getContents()).value_or("");
    while (Rest.size() > BWH_HeaderSize) {
      const uint8_t *Start = Rest.bytes_begin(), *End = Rest.bytes_end();
      size_t Used = 1;
      if (isBitcodeWrapper(Start, End) &&
          !SkipBitcodeWrapperHeader(Start, End, /*VerifyBufferSize=*/true)) {
        Found.emplace_back(Start, End);
        Used = std::max<size_t>(Used, End - Rest.bytes_begin());
      }
      Rest = Rest.substr(alignTo(Used, ImageAlignment));
    }
  }
  return Found;
}
