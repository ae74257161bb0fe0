//===-- Binary.cpp - A program's binary -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Binary.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mygpu::opencl;

static constexpr StringLiteral Magic = "MyGPU-CL";
constexpr unsigned FormatVersion = 1;

namespace {

/// It follows the magic word. Then come the kernels as JSON, and the code.
struct Header {
  support::ulittle32_t Version;
  support::ulittle32_t Type;
  support::ulittle64_t KernelsBytes;
  /// Of all that follows the header.
  support::ulittle64_t Hash;
};

} // namespace

std::string Binary::write() const {
  if (Type == CL_PROGRAM_BINARY_TYPE_NONE)
    return "";
  std::string Body = formatv("{0}", json::Value(Kernels));
  Header Fields;
  Fields.Version = FormatVersion;
  Fields.Type = Type;
  Fields.KernelsBytes = Body.size();
  Body += Code;
  Fields.Hash = xxh3_64bits(Body);
  return (Magic +
          StringRef(reinterpret_cast<const char *>(&Fields), sizeof(Fields)) +
          Body)
      .str();
}

/// A code object says only which arguments are pointers.
static Expected<Binary> wrapCodeObject(StringRef Bytes) {
  Binary Result = {CL_PROGRAM_BINARY_TYPE_EXECUTABLE, Bytes.str()};
  Expected<mygpu::CodeObject> Object = Result.readCodeObject();
  if (!Object)
    return Object.takeError();
  for (const mygpu::Kernel &Entry : Object->kernels()) {
    Result.Kernels.push_back({Entry.Name});
    Result.Kernels.back().Parameters.resize(Entry.Arguments.size());
  }
  return Result;
}

Expected<Binary> Binary::read(StringRef Bytes) {
  if (Bytes.starts_with(ELF::ElfMagic))
    return wrapCodeObject(Bytes);
  Header Fields;
  if (!Bytes.consume_front(Magic) || Bytes.size() < sizeof(Fields))
    return createStringError("this is no binary of MyGPU's");
  std::memcpy(&Fields, Bytes.data(), sizeof(Fields));
  StringRef Body = Bytes.drop_front(sizeof(Fields));
  if (Fields.Version != FormatVersion)
    return createStringError("the binary's format is version " +
                             Twine(Fields.Version) + ", not " +
                             Twine(FormatVersion));

  Binary Result = {Fields.Type, Body.substr(Fields.KernelsBytes).str()};
  if (Fields.Hash != xxh3_64bits(Body) || Result.Code.empty() ||
      !is_contained<cl_uint>({CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                              CL_PROGRAM_BINARY_TYPE_LIBRARY,
                              CL_PROGRAM_BINARY_TYPE_EXECUTABLE},
                             Result.Type))
    return createStringError("the binary is damaged");
  if (Error E = json::parse<std::vector<Signature>>(
                    Body.take_front(Fields.KernelsBytes))
                    .moveInto(Result.Kernels))
    return E;
  return Result;
}

Expected<mygpu::CodeObject> Binary::readCodeObject() const {
  Expected<CodeObject> Object =
      CodeObject::read(MemoryBufferRef(Code, "the binary"));
  if (!Object)
    return Object;
  for (const Signature &Declared : Kernels) {
    Expected<const mygpu::Kernel &> Entry = Object->findKernel(Declared.Name);
    if (!Entry)
      return Entry.takeError();
    if (Entry->Arguments.size() != Declared.Parameters.size())
      return createStringError("the code of '" + Declared.Name +
                               "' does not match its signature");
  }
  return Object;
}
