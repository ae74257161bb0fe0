//===-- SemanticsEmitter.cpp - Generate the simulator's dispatch ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the C++ function that gives each instruction its semantics, so that an
/// instruction without one fails the simulator's build. The name comes from the
/// mnemonic:
///
///   iadd            iadd
///   isetp.lt.s32    isetp<Lt, S32>     Suffixes are template arguments,
///   iadd.co         iaddCo             unless they extend another mnemonic,
///   isetp.lt.s32.x  isetpX<Lt, S32>    which then has other operands.
///   and             bitwiseAnd         C++ has taken three names.
///
//===----------------------------------------------------------------------===//

#include "Common.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace mygpu;

static std::string capitalize(StringRef Word) {
  return Word.take_front().upper() + Word.drop_front().str();
}

static std::string getFunctionName(StringRef Mnemonic,
                                   const StringSet<> &Mnemonics) {
  auto [Stem, Rest] = Mnemonic.split('.');
  std::string Name = is_contained({"and", "or", "xor"}, Stem)
                         ? "bitwise" + capitalize(Stem)
                         : Stem.str();
  std::vector<std::string> Arguments;
  bool Extends = false;
  while (!Rest.empty()) {
    Extends |= Mnemonics.contains(Mnemonic.drop_back(Rest.size() + 1));
    StringRef Suffix;
    std::tie(Suffix, Rest) = Rest.split('.');
    if (Extends)
      Name += capitalize(Suffix);
    else
      Arguments.push_back(capitalize(Suffix));
  }
  return Arguments.empty() ? Name : Name + "<" + join(Arguments, ", ") + ">";
}

static void emitSemantics(const RecordKeeper &Records, raw_ostream &OS) {
  RecordList Instructions = getInSourceOrder(Records, "MyGPUInst");
  erase_if(Instructions,
           [](const Record *R) { return R->getValueAsBit("isCodeGenOnly"); });
  StringSet<> Mnemonics;
  for (const Record *R : Instructions)
    Mnemonics.insert(R->getValueAsString("Mnemonic"));

  emitSourceFileHeader("The function that runs each instruction", OS, Records);
  for (const Record *R : Instructions) {
    const Record *Original =
        R->isSubClassOf("UniformVersion") ? R->getValueAsDef("PerThread") : R;
    OS << formatv(
        "SEMANTICS({0}, {1}, {2})\n", R->getName(),
        R->getValueAsDag("Sources")->getNumArgs(),
        getFunctionName(Original->getValueAsString("Operation"), Mnemonics));
  }
  OS << "\n#undef SEMANTICS\n";
}

static TableGen::Emitter::Opt Option("gen-semantics", emitSemantics,
                                     "Generate the simulator's dispatch");
