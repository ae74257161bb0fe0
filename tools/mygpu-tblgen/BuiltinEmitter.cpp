//===-- BuiltinEmitter.cpp - Generate the table of built-ins --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A built-in takes its properties from the instruction that implements it,
/// unless its own record states them.
///
//===----------------------------------------------------------------------===//

#include "Common.h"
#include "DocList.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mygpu;

static StringRef getName(const Record *Builtin) {
  return Builtin->getValueAsString("BuiltinName");
}

static RecordList getBuiltins(const RecordKeeper &Records) {
  RecordList Result = Records.getAllDerivedDefinitions("Builtin");
  llvm::sort(Result, [](const Record *A, const Record *B) {
    return getName(A) < getName(B);
  });
  return Result;
}

static bool hasProperty(const Record *Builtin, StringRef Name) {
  const Record *Owner = Builtin->getValue(Name)
                            ? Builtin
                            : Builtin->getValueAsDef("Implementation");
  return Owner->getValueAsBit(Name);
}

static bool accessesMemory(const Record *Builtin) {
  return hasProperty(Builtin, "mayLoad") || hasProperty(Builtin, "mayStore");
}

static std::string getIdentifier(const Record *Builtin) {
  return join(split(getName(Builtin), '.'), "_");
}

static void emitTableEntry(const Record *Builtin, raw_ostream &OS) {
  RecordList Arguments = Builtin->getValueAsListOfDefs("ArgumentTypes");
  OS << formatv("  {{\"llvm.mygpu.{0}\", MVT::{1}, {2}, {{", getName(Builtin),
                Builtin->getValueAsDef("ResultType")->getName(),
                Arguments.size());
  interleaveComma(Arguments, OS, [&](const Record *Type) {
    OS << "MVT::" << Type->getName();
  });
  OS << "}, MyGPU::" << Builtin->getValueAsDef("Implementation")->getName()
     << ", ";
  if (int64_t Fixed = Builtin->getValueAsInt("FixedOperand"); Fixed >= 0)
    OS << Fixed;
  else
    OS << "std::nullopt";
  OS << formatv(", {0}, {1}, {2}, {3}},\n",
                hasProperty(Builtin, "isConvergent"),
                hasProperty(Builtin, "hasSideEffects"), accessesMemory(Builtin),
                hasProperty(Builtin, "VariesByLane"));
}

static void emitBuiltins(const RecordKeeper &Records, raw_ostream &OS) {
  const RecordList Builtins = getBuiltins(Records);
  emitSourceFileHeader("MyGPU built-ins, in sorted order", OS, Records);
  {
    IfDefEmitter Section(OS, "GET_BUILTIN_IDS");
    size_t MaxArguments = 0;
    OS << "enum class Builtin : unsigned {\n";
    for (const Record *Builtin : Builtins) {
      OS << "  " << getIdentifier(Builtin) << ",\n";
      MaxArguments = std::max(
          MaxArguments, Builtin->getValueAsListInit("ArgumentTypes")->size());
    }
    OS << "};\n\ninline constexpr unsigned MaxBuiltinArguments = "
       << MaxArguments << ";\n";
  }
  IfDefEmitter Section(OS, "GET_BUILTIN_TABLE");
  OS << "static constexpr BuiltinInfo Builtins[] = {\n";
  for (const Record *Builtin : Builtins)
    emitTableEntry(Builtin, OS);
  OS << "};\n";
}

/// How LLVM IR spells the value type \p Type.
static std::string getIRType(const Record *Type) {
  if (Type->getValueAsBit("isVector"))
    return formatv("<{0} x {1}>", Type->getValueAsInt("nElem"),
                   getIRType(Type->getValueAsDef("ElementType")));
  return StringSwitch<StringRef>(Type->getName())
      .Case("isVoid", "void")
      .Case("f16", "half")
      .Case("bf16", "bfloat")
      .Case("f32", "float")
      .Case("f64", "double")
      .Default(Type->getName())
      .str();
}

static void emitDeclaration(const Record *Builtin, raw_ostream &OS) {
  OS << getIRType(Builtin->getValueAsDef("ResultType")) << " @llvm.mygpu."
     << getName(Builtin) << '(';
  // The meaning speaks of the instruction's operands, by name.
  const Record *Inst = Builtin->getValueAsDef("Implementation");
  ListSeparator Comma;
  for (auto [Index, Type] :
       enumerate(Builtin->getValueAsListOfDefs("ArgumentTypes")))
    OS << Comma << getIRType(Type) << " %"
       << Inst->getValueAsDag("Sources")->getArgNameStr(Index);
  OS << ')';
}

static StringRef getKind(const Record *Builtin) {
  if (accessesMemory(Builtin))
    return "Barrier";
  if (hasProperty(Builtin, "isConvergent"))
    return "Convergent";
  return hasProperty(Builtin, "hasSideEffects") ? "Ordered" : "Pure";
}

static void emitBuiltinDocs(const RecordKeeper &Records, raw_ostream &OS) {
  ListSeparator Gap("\n");
  for (StringRef Kind : {"Pure", "Ordered", "Convergent", "Barrier"}) {
    std::vector<DocEntry> Entries;
    for (const Record *Builtin : getBuiltins(Records)) {
      if (getKind(Builtin) != Kind)
        continue;
      std::string Declaration;
      raw_string_ostream DeclarationOS(Declaration);
      emitDeclaration(Builtin, DeclarationOS);
      const std::string Name(getName(Builtin));
      // The form for wide masks sorts just after the other, and means the same.
      if (StringRef(Name).ends_with(".w64"))
        Entries.back().Label += ", `" + Declaration + '`';
      else
        Entries.push_back({Name.substr(0, Name.rfind('.')),
                           '`' + Declaration + '`', getSummaryCell(*Builtin)});
    }
    OS << Gap << "## " << Kind << "\n\n";
    emitDocList(OS, Entries);
  }
}

/// How OpenCL C, CUDA and HIP all spell the value type \p Type.
static std::string getCType(const Record *Type) {
  if (Type->getValueAsBit("isVector"))
    return "mygpu_" + Type->getName().str();
  StringRef Name = StringSwitch<StringRef>(Type->getName())
                       .Case("isVoid", "void")
                       .Case("i1", "bool")
                       .Case("i32", "unsigned")
                       .Case("i64", "unsigned long")
                       .Case("f16", "_Float16")
                       .Case("bf16", "__bf16")
                       .Case("f32", "float")
                       .Case("f64", "double")
                       .Default("");
  if (Name.empty())
    PrintFatalError("a built-in cannot have the type " + Type->getName());
  return Name.str();
}

static void emitBuiltinHeader(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("MyGPU built-ins, for OpenCL C, CUDA and HIP", OS,
                       Records);
  OS << R"(#ifndef MYGPU_BUILTINS_H
#define MYGPU_BUILTINS_H

#if defined(__CUDA__) || defined(__HIP__)
#define __MYGPU_BUILTIN(Name) __asm("llvm.mygpu." Name) __attribute__((device))
#else
#define __MYGPU_BUILTIN(Name) __asm("llvm.mygpu." Name)
#endif

)";
  DenseSet<const Record *> Vectors;
  for (const Record *Builtin : getBuiltins(Records)) {
    const Record *Result = Builtin->getValueAsDef("ResultType");
    RecordList Arguments = Builtin->getValueAsListOfDefs("ArgumentTypes");
    for (const Record *Type :
         concat<const Record *const>(ArrayRef(Result), ArrayRef(Arguments)))
      if (Type->getValueAsBit("isVector") && Vectors.insert(Type).second)
        OS << formatv(
            "typedef {0} {1} __attribute__((ext_vector_type({2})));\n",
            getCType(Type->getValueAsDef("ElementType")), getCType(Type),
            Type->getValueAsInt("nElem"));
    OS << formatv(
        "{0} mygpu_{1}({2}) __MYGPU_BUILTIN(\"{3}\");\n", getCType(Result),
        getIdentifier(Builtin),
        Arguments.empty() ? "void" : join(map_range(Arguments, getCType), ", "),
        getName(Builtin));
  }
  OS << "\n#undef __MYGPU_BUILTIN\n\n#endif\n";
}

static TableGen::Emitter::Opt Options[] = {
    {"gen-builtins", emitBuiltins, "Generate the table of built-ins"},
    {"gen-builtin-header", emitBuiltinHeader, "Declare the built-ins in C"},
    {"gen-builtin-docs", emitBuiltinDocs, "Document the built-ins"},
};
