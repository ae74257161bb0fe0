//===-- CodeObjectTest.cpp - Read good, cut and damaged objects -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/CodeObject.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::support::endian;
using namespace mygpu;

namespace {

using ELFT = object::ELF64LE;

/// Starts from the object of test/Inputs/version1.s, which a test may damage.
class CodeObjectTest : public testing::Test {
protected:
  void SetUp() override {
    auto Buffer = MemoryBuffer::getFile(MYGPU_TEST_INPUTS "/version1.mgo");
    ASSERT_TRUE(Buffer);
    Bytes = (*Buffer)->getBuffer();
  }

  Expected<CodeObject> read() const {
    return CodeObject::read({Bytes, "k.mgo"});
  }
  std::string getError() const { return toString(read().takeError()); }

  template <typename T> T &at(uint64_t Offset) {
    return *reinterpret_cast<T *>(&Bytes[Offset]);
  }

  ELFT::Shdr &getSection(StringRef Name) {
    auto File = cantFail(object::ELFFile<ELFT>::create(Bytes));
    auto IsIt = [&](const ELFT::Shdr &Header) {
      return cantFail(File.getSectionName(Header)) == Name;
    };
    return const_cast<ELFT::Shdr &>(*find_if(cantFail(File.sections()), IsIt));
  }

  template <typename T> T &getFirst(StringRef Section) {
    return at<T>(getSection(Section).sh_offset);
  }

  std::string Bytes;
};

TEST_F(CodeObjectTest, ReadsVersionOne) {
  const CodeObject Object = cantFail(read());
  EXPECT_EQ(Object.processor(), "mg10");
  const Kernel &Fill = cantFail(Object.findKernel("fill"));
  EXPECT_EQ(Fill.Descriptor.Entry, 32U);
  EXPECT_EQ(Fill.Descriptor.Registers, 6);
  EXPECT_EQ(Fill.Descriptor.SharedBytes, 64U);
  EXPECT_EQ(Fill.Descriptor.MaxThreads, 128);
  ASSERT_EQ(Fill.Arguments.size(), 2U);
  EXPECT_EQ(Fill.Arguments[0].Kind, MyGPUGlobalArgument);
  EXPECT_EQ(Fill.Arguments[1].Kind, MyGPUIntegerArgument);
  EXPECT_EQ(Fill.Arguments[1].Offset, 264U);
  EXPECT_EQ(Fill.Arguments[1].Size, 4U);

  std::vector<std::tuple<std::string, Section::KindType, uint64_t>> Sections;
  for (const Section &S : Object.sections())
    Sections.emplace_back(S.Name, S.Kind, S.Size);
  EXPECT_EQ(Sections,
            (decltype(Sections){{".text", Section::Code, 192},
                                {".rodata", Section::ReadOnly, 8},
                                {".data", Section::Writable, 12},
                                {".bss", Section::Writable, 4096},
                                {"tentative", Section::Writable, 24}}));
  EXPECT_EQ(toString(Object.findKernel("helper").takeError()),
            "there is no kernel 'helper'; the object has fill");
}

TEST_F(CodeObjectTest, Relocates) {
  const CodeObject Object = cantFail(read());
  const Section &Text = Object.sections()[0], &Data = Object.sections()[2];
  uint64_t Addresses[] = {0x1000, 0x500000100, 0x700000200, 0, 0};

  std::vector<uint8_t> Image(Text.Size);
  cantFail(Text.load(Image, Addresses));
  EXPECT_EQ(read32le(&Image[40]), 0x200U);
  EXPECT_EQ(read32le(&Image[56]), 7U);

  Image.resize(Data.Size);
  cantFail(Data.load(Image, Addresses));
  EXPECT_EQ(read64le(Image.data()), 0x500000104U);
  EXPECT_EQ(read32le(&Image[8]), 0x1000U);

  Addresses[0] = 0x100000000;
  EXPECT_EQ(toString(Data.load(Image, Addresses)),
            ".data+0x8: the address 0x100000000 does not fit in 32 bits; use "
            "lo() and hi()");
}

TEST_F(CodeObjectTest, RefusesEveryCut) {
  for (Bytes.pop_back(); Bytes.size() >= 4; Bytes.pop_back())
    ASSERT_EQ(getError(), "'k.mgo': the code object is cut short")
        << Bytes.size();
}

TEST_F(CodeObjectTest, RefusesForeignFiles) {
  at<ELFT::Ehdr>(0).e_ident[ELF::EI_ABIVERSION] = 2;
  EXPECT_EQ(getError(), "'k.mgo': the code object has format version 2, but "
                        "this program reads version 1");
  at<ELFT::Ehdr>(0).e_machine = ELF::EM_X86_64;
  EXPECT_EQ(getError(), "'k.mgo': not a MyGPU code object: it is an ELF file "
                        "for another machine");
  Bytes = "exit\n";
  EXPECT_EQ(getError(),
            "'k.mgo': not a MyGPU code object: it is not an ELF file");
}

TEST_F(CodeObjectTest, NamesTheDamage) {
  const std::string Intact = Bytes;
  auto Expect = [&](StringRef Cause) {
    EXPECT_TRUE(StringRef(getError()).contains(Cause))
        << Cause.str() << " is not in " << getError();
    Bytes = Intact;
  };
  at<ELFT::Ehdr>(0).e_flags = 99;
  Expect("an unknown processor, number 99");
  getSection(".text").sh_size = 100;
  Expect(".text does not hold whole instructions");
  getSection(".rodata") = getSection(".text");
  Expect("all code must be in one .text section");
  getSection(".bss").sh_size = 1ULL << 40;
  Expect("'.bss' is larger than the limit");
  getSection(".data").sh_addralign = 3;
  Expect("'.data' has an impossible alignment");
  getSection(".note.mygpu").sh_size -= 4;
  Expect("the argument note is missing or malformed");
  getSection(".rela.mygpu.descriptors").sh_size = 0;
  Expect("a descriptor has no kernel of its own");
  getFirst<ELFT::Rela>(".rela.data").r_offset = 8;
  Expect("a relocation lies outside its section");
  getFirst<ELFT::Rela>(".rela.data").setType(9, /*IsMips64EL=*/false);
  Expect("a relocation has the unknown type 9");
  getFirst<ELFT::Rela>(".rela.data").setSymbol(0, /*IsMips64EL=*/false);
  Expect("is used but not defined");
  getFirst<ELFT::Rela>(".rela.mygpu.descriptors").r_addend = 4;
  Expect("in kernel 'fill': its entry point is not an instruction");
  getFirst<MyGPUDescriptor>(".mygpu.descriptors").Registers = 200;
  Expect("in kernel 'fill': .registers is 200, but mg10 allows at most 127");
}

// Much damage is harmless. What gets through must keep the class's promise.
TEST_F(CodeObjectTest, AcceptsNoOffsetOutOfBounds) {
  for (size_t Bit = 0; Bit != 8 * Bytes.size(); ++Bit) {
    SCOPED_TRACE(Bit);
    Bytes[Bit / 8] ^= 1 << Bit % 8;
    std::optional<CodeObject> Object = expectedToOptional(read());
    Bytes[Bit / 8] ^= 1 << Bit % 8;
    if (!Object)
      continue;
    const ArrayRef<Section> Sections = Object->sections();
    for (const Kernel &K : Object->kernels())
      ASSERT_LT(K.Descriptor.Entry, Sections[CodeObject::CodeSection].Size);
    for (const Symbol &S : Object->symbols()) {
      ASSERT_LT(S.SectionIndex, Sections.size());
      ASSERT_LE(S.Offset, Sections[S.SectionIndex].Size);
    }
    for (const Section &S : Sections) {
      ASSERT_LE(S.Contents.size(), S.Size);
      for (const Section::Relocation &R : S.Relocations) {
        ASSERT_LT(R.TargetSection, Sections.size());
        ASSERT_LT(R.Offset, S.Size);
        ASSERT_GE(S.Size - R.Offset, 4U);
      }
    }
  }
}

} // namespace
